//! Finds the claims of a certificate, by walking through the checker's argument.
//!
//! A claim says that a position costs at least so much. The checker accepts it if, for every guess,
//! the bounds of the parts add up to that. It grants a part some bounds for free. Where those fall
//! short, the search is asked which parts cost more, and each of them gets a claim of its own.

use perfectplay_core::Exhausted;
use perfectplay_support::sort_by_number;
use rustc_hash::FxHashMap;

use super::answers::{Guess, Secret};
use super::cache::Cache;
use super::certificate::clue;
use super::context::Search;
use super::floor::{Bound, IMPOSSIBLE, MaxBranching, Total};
use super::node::Node;
use super::problem::Problem;
use super::split::{Part, Split};
use super::task::Task;
use crate::Error;

const NOT_OPTIMAL: Error = Error::NotCertifiable("another strategy has a smaller total");
/// What a claim costs beside its set and its text.
const BYTES_PER_CLAIM: usize = 160;

struct Prover<'a, 's> {
    task: &'a Task<'a>,
    search: Search<'s>,
    /// The highest bound claimed for each set and number of guesses left, and its place in `lines`.
    claims: FxHashMap<(Vec<Secret>, Option<u32>), (Total, usize)>,
    lines: Vec<String>,
    /// The line of each symmetry that a claim uses, and its number.
    symmetries: FxHashMap<String, usize>,
    /// The certificate so far, which takes each symmetry as it comes up.
    text: String,
}

/// Appends the symmetries and the claims which show that no strategy beats `total`.
pub(super) fn append(task: &Task, total: Total, text: String) -> Result<String, Error> {
    let mut problem = Problem::new(task, task.meter)?;
    // The cache would take all the memory that is left, so half is kept back for the claims.
    let left = task.meter.stage(100);
    problem.cache = Cache::new(left.clone().with_memory(left.memory() / 2).start());
    let mut prover = Prover {
        task,
        search: Search::new(&problem),
        claims: FxHashMap::default(),
        lines: Vec::new(),
        symmetries: FxHashMap::default(),
        text,
    };
    match problem.opener() {
        Some(opener) => prover.rule_out(problem.root(), "", task.branching(), opener, total)?,
        None => prover.claim(problem.root(), "", total)?,
    }
    prover.text.extend(prover.lines);
    Ok(prover.text)
}

impl Prover<'_, '_> {
    /// Claims that `node` costs at least `bound`, with all the claims that this rests on. The
    /// clues in `path` lead to it.
    fn claim(&mut self, node: Node, path: &str, bound: Total) -> Result<(), Error> {
        if node.set.len() == 1 && node.guesses > 0 && bound > 1 {
            return Err(NOT_OPTIMAL);
        }
        let goal = bound.min(node.total_past_cap());
        let mut choices = self.search.choices(node, goal)?;
        let floor = choices.branching.floor(node.set.len(), node.guesses);
        if floor.max(self.search.family_floor(node, choices.branching)?) >= goal {
            choices.list.clear();
        }
        let count = choices.list.len() as u64;
        for (choice, done) in choices.list.iter().zip(1..) {
            self.rule_out(node, path, choices.branching, choice.guess, goal)?;
            if path.is_empty() {
                self.task.meter.report_steps(done, count);
            }
        }
        let is_impossible = goal == node.total_past_cap();
        let bound = if is_impossible { IMPOSSIBLE } else { goal };
        let mut line = format!("claim {bound}{path}");
        if count > 0 {
            self.name_symmetries(node.set, &mut line);
        }
        Ok(self.record(node, bound, line + "\n")?)
    }

    /// Makes the claims by which the strategies that start with `guess` cost at least `goal`.
    fn rule_out(
        &mut self,
        node: Node,
        path: &str,
        branching: MaxBranching,
        guess: Guess,
        goal: Total,
    ) -> Result<(), Error> {
        let mut split = self.search.split(node, branching, guess);
        split.raise(node, &mut |child| self.granted(child));
        let missing = goal.saturating_sub(split.sum());
        if missing == 0 {
            return Ok(());
        }
        let (game, digits) = (self.task.sieve.game(), split.guess);
        let opener = self.task.opener.filter(|&(_, opener)| opener == digits);
        let code = opener.map_or_else(|| game.code(&digits), |(code, _)| code);
        self.search.history.push(digits);
        for (part, bound) in self.shares(node, &mut split, goal, missing)? {
            let clue = clue(game, &code, game.scorer().feedback(part.key));
            self.claim(split.child(node, part), &format!("{path} {clue}"), bound)?;
        }
        self.search.history.pop();
        Ok(())
    }

    /// The parts whose bounds have to rise, by `missing` in all, and how far. Large parts are the
    /// dearest to prove, so they are asked last.
    fn shares(
        &mut self,
        node: Node,
        split: &mut Split,
        goal: Total,
        mut missing: Total,
    ) -> Result<Vec<(Part, Total)>, Error> {
        let mut parts = split.parts.clone();
        if let [only] = parts[..] {
            return Ok(vec![(only, only.bound.total + missing)]);
        }
        if self.search.tighten(node, split, goal)? < goal {
            return Err(NOT_OPTIMAL);
        }
        sort_by_number(&mut parts, |part| part.size.into());
        let mut shares = Vec::new();
        for part in parts {
            // The search drops a part from the split once it knows its total.
            let Bound { total, .. } = match split.parts.iter().find(|open| open.key == part.key) {
                Some(open) => open.bound,
                None => self.search.solve(split.child(node, part), IMPOSSIBLE)?,
            };
            let rise = total.saturating_sub(part.bound.total).min(missing);
            shares.extend((rise > 0).then_some((part, part.bound.total + rise)));
            missing -= rise;
            if missing == 0 {
                break;
            }
        }
        Ok(shares)
    }

    /// What the checker knows of a position beside its size.
    fn granted(&mut self, node: Node) -> Total {
        let size = node.set.len() as Total;
        if size <= 2 {
            return 0;
        }
        let claimed = self.claims.get(&self.key(node)).map_or(0, |claim| claim.0);
        let collisions = self.search.splitter.fewest_collisions(node.set);
        claimed.max(2 * size - Total::from(collisions == 0))
    }

    fn key(&self, node: Node) -> (Vec<Secret>, Option<u32>) {
        let is_capped = self.task.max_guesses < u32::MAX;
        (node.set.to_vec(), is_capped.then_some(node.guesses))
    }

    /// Keeps a claim, in place of any lower one on its position.
    fn record(&mut self, node: Node, bound: Total, line: String) -> Result<(), Exhausted> {
        // The line is held twice in the end.
        (self.task.meter).reserve(BYTES_PER_CLAIM + size_of_val(node.set) + 2 * line.len())?;
        let claim = (bound, self.lines.len());
        if let Some((_, old)) = self.claims.insert(self.key(node), claim) {
            self.lines[old] = String::new();
        }
        self.lines.push(line);
        Ok(())
    }

    /// Adds to a claim the symmetries by which the search skips guesses on its set.
    fn name_symmetries(&mut self, set: &[Secret], claim: &mut String) {
        let (game, mut separator) = (self.task.sieve.game(), " by ");
        for (order, names) in self.search.symmetry(set).generators() {
            let order: String = order[..game.length()].iter().map(u8::to_string).collect();
            let renamed = game.symbols().iter().zip(names);
            let pairs = renamed.map(|(&old, new)| (old, game.symbols()[usize::from(new)]));
            let (old, new): (String, String) = pairs.filter(|(old, new)| old != new).unzip();
            let line = format!("symmetry {order} {old} {new}");
            let line = format!("{}\n", line.trim_end());
            let next = self.symmetries.len() + 1;
            let number = self.symmetries.entry(line).or_insert_with_key(|line| {
                self.text += line;
                next
            });
            claim.extend([separator, &number.to_string()]);
            separator = " ";
        }
    }
}
