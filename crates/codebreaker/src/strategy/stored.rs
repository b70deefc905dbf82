//! The saved form of a strategy. Every later release has to read each version.

use std::collections::BTreeMap;

use perfectplay_support::stored_as;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Node, Strategy};
use crate::{Budget, Error, Game, Sieve};

/// Version 2 adds rules, and played words that are in no list.
const LATEST_VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    game: Game,
    clues: Vec<String>,
    /// The first is the root. A flat list keeps deep trees within a parser's nesting limit.
    steps: Vec<StoredStep>,
}

#[derive(Serialize, Deserialize)]
struct StoredStep {
    guess: String,
    /// The index of the step after each answer.
    next: BTreeMap<String, usize>,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        known @ 1..=LATEST_VERSION => Ok(known),
        other => Err(D::Error::custom(format_args!(
            "the strategy has format version {other}, and this release reads 1 to {LATEST_VERSION}"
        ))),
    }
}

stored_as!(Strategy, Stored, Stored::new, |stored| stored.load());

impl Stored {
    fn new(strategy: &Strategy) -> Self {
        let Strategy { game, nodes, .. } = strategy;
        let branch = |child: usize| (game.scorer().feedback(nodes[child].key).to_string(), child);
        let step = |node: &Node| StoredStep {
            guess: strategy.step(node).guess().to_string(),
            next: node.children().map(branch).collect(),
        };
        Self {
            version: LATEST_VERSION,
            game: game.clone(),
            clues: strategy.clues.iter().map(ToString::to_string).collect(),
            steps: nodes.iter().map(step).collect(),
        }
    }

    fn load(&self) -> Result<Strategy, Error> {
        let (game, meter) = (&self.game, Budget::new().start());
        let clues = self.clues.iter().map(|clue| game.parse_clue(clue));
        let sieve = Sieve::with_clues(game, &clues.collect::<Result<Vec<_>, _>>()?, &meter)?;
        let (nodes, first) = (self.nodes(game)?, game.parse_played(&self.steps[0].guess)?);
        Strategy::replay(&sieve, first, nodes, &meter)
    }

    fn nodes(&self, game: &Game) -> Result<Vec<Node>, Error> {
        let broken = |index, fault| Error::BrokenStrategy(format!("step {index} {fault}"));
        let mut unused: Vec<_> = self.steps.iter().map(Some).collect();
        let (mut queue, mut nodes) = (vec![(0, 0)], Vec::new());
        while let Some(&(key, index)) = queue.get(nodes.len()) {
            let step = unused.get_mut(index).and_then(Option::take);
            let step = step.ok_or_else(|| broken(index, "is missing or reached twice"))?;
            let first = queue.len();
            for (answer, &next) in &step.next {
                let key = game.scorer().key(game.parse_feedback(answer)?);
                let key = key.ok_or_else(|| broken(index, "has an impossible answer"))?;
                queue.push((key, next));
            }
            queue[first..].sort_unstable();
            let code = game.parse_played(&step.guess)?;
            // Only the first guess may be a word that is in no list.
            let guess = match index {
                0 => game.played_digits(&code)?,
                _ => game.digits(&code)?,
            };
            nodes.push(Node {
                key,
                guess,
                can_win: false,
                children: first as u32..queue.len() as u32,
            });
        }
        match unused.iter().position(Option::is_some) {
            Some(index) => Err(broken(index, "is never reached")),
            None => Ok(nodes),
        }
    }
}
