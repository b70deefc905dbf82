//! The alpha-beta search behind [`AlphaBeta`](crate::AlphaBeta) and
//! [`Player`](crate::Player).

use perfectplay_core::{Exhausted, Meter, Ticker, TwoPlayer, Value};

use crate::Error;
use crate::path::{Line, Path, Step};
use crate::table::Table;

/// A win after n plies is `WIN - n`, which is above every evaluation.
pub(crate) type Score = i64;
const WIN: Score = 1 << 40;
const LEAST_WIN: Score = WIN - u32::MAX as Score;

fn score(value: Value) -> Score {
    match value {
        Value::Win(plies) => WIN - Score::from(plies),
        Value::Draw => 0,
        Value::Loss(plies) => Score::from(plies) - WIN,
    }
}

/// The win or loss that a score stands for, or else a draw.
pub(crate) fn value(score: Score) -> Value {
    match score {
        LEAST_WIN.. => Value::Win((WIN - score) as u32),
        _ if -score >= LEAST_WIN => Value::Loss((WIN + score) as u32),
        _ => Value::Draw,
    }
}

/// The score with its win or loss this many plies further off.
fn delayed(score: Score, plies: Score) -> Score {
    // The slack covers a window's edge, which may lie just outside the real scores.
    if score.abs() >= LEAST_WIN / 2 {
        score - score.signum() * plies
    } else {
        score
    }
}

/// The score of a move, from that of the state it leads to.
pub(crate) fn backed_up(score: Score) -> Score {
    -delayed(score, 1)
}

/// A range of scores: what is known of a state, or the window in which it is searched.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub(crate) low: Score,
    pub(crate) high: Score,
}

impl Bounds {
    pub(crate) const ALL: Self = Self::new(-WIN, WIN);
    /// The window that tells only a win from a draw from a loss.
    pub(crate) const OUTCOME: Self = Self::new(-1, 1);
    const UNFINISHED: Self = Self::new(1 - WIN, WIN - 1);

    const fn new(low: Score, high: Score) -> Self {
        Self { low, high }
    }

    /// The window in which to search a child, once another has scored `best`.
    pub(crate) fn for_child(self, best: Score) -> Self {
        Self::new(-delayed(self.high, -1), -delayed(self.low.max(best), -1))
    }
}

/// Bounds by state and by plies left to the horizon.
pub(crate) type Cache<G> = Table<(<G as perfectplay_core::Rules>::State, usize), Bounds>;

/// Where a search stops and guesses.
pub(crate) struct Horizon<'a, S> {
    pub(crate) plies: usize,
    pub(crate) evaluate: &'a mut dyn FnMut(&S) -> i32,
    pub(crate) was_reached: bool,
}

/// What the search notes on each state of its line.
pub(crate) struct Node {
    known: Bounds,
    window: Bounds,
    best: Score,
}

impl Node {
    fn learned(&self) -> Bounds {
        let Bounds { mut low, mut high } = self.known;
        if self.best > self.window.low {
            low = self.best;
        }
        if self.best < self.window.high {
            high = self.best;
        }
        Bounds { low, high }
    }
}

pub(crate) struct Negamax<'a, G: TwoPlayer> {
    game: &'a G,
    cache: &'a mut Cache<G>,
    meter: &'a Meter,
    ticker: Ticker<'a>,
    path: Path<'a, G, Node>,
    /// The window that answers the caller's question about any state.
    widest: Bounds,
    pub(crate) horizon: Option<Horizon<'a, G::State>>,
}

impl<'a, G: TwoPlayer> Negamax<'a, G> {
    pub(crate) fn new(
        game: &'a G,
        cache: &'a mut Cache<G>,
        line: &'a mut Line<G, Node>,
        widest: Bounds,
        meter: &'a Meter,
    ) -> Result<Self, Exhausted> {
        Ok(Self {
            game,
            cache,
            meter,
            ticker: meter.ticker(),
            path: Path::new(game, line, meter)?,
            widest,
            horizon: None,
        })
    }

    /// The score if it lies inside the window, and otherwise a bound at or beyond the edge.
    pub(crate) fn score(&mut self, state: G::State, window: Bounds) -> Result<Score, Error> {
        let mut settled = self.enter(state, window)?;
        loop {
            let Some(node) = self.path.notes() else {
                return Ok(settled.expect("the path is empty only once its root has a score"));
            };
            if let Some(score) = settled {
                node.best = node.best.max(backed_up(score));
            }
            let window = node.window.for_child(node.best);
            if node.best >= node.window.high {
                self.path.cut_off();
            }
            settled = match self.path.step()? {
                Some(Step::Child(child)) => self.enter(child, window)?,
                Some(Step::Done(state, node)) => {
                    let key = (state, self.plies_left());
                    self.cache.insert(key, node.learned(), self.meter)?;
                    Some(node.best)
                }
                None => None,
            };
        }
    }

    /// The first of the best moves of an unfinished state, and its score.
    pub(crate) fn best_move(&mut self, state: &G::State) -> Result<(G::Move, Score), Error> {
        let game = self.game;
        let (mut choice, mut best) = (None, -WIN);
        for mv in game.moves(state) {
            let window = Bounds::ALL.for_child(best);
            let score = backed_up(self.score(game.apply(state, &mv), window)?);
            if score > best {
                (choice, best) = (Some(mv), score);
            }
            if best == Bounds::UNFINISHED.high {
                break;
            }
        }
        let choice = choice.ok_or_else(|| Error::Stuck(format!("{state:?}")))?;
        Ok((choice, best))
    }

    /// Scores a state if that needs no search, and otherwise puts it on the path.
    fn enter(&mut self, state: G::State, window: Bounds) -> Result<Option<Score>, Error> {
        self.ticker.tick()?;
        if let Some(outcome) = self.game.outcome(&state) {
            return Ok(Some(score(outcome.into())));
        }
        let key = (state, self.plies_left());
        if let (Some(horizon), (state, 0)) = (&mut self.horizon, &key) {
            horizon.was_reached = true;
            return Ok(Some((horizon.evaluate)(state).into()));
        }
        let cached = self.cache.get(&key).copied();
        let known = cached.unwrap_or(Bounds::UNFINISHED);
        if known.low >= window.high || known.low == known.high {
            return Ok(Some(known.low));
        }
        if known.high <= window.low {
            return Ok(Some(known.high));
        }
        // A state whose bounds fell short is now settled for good, so none is searched thrice.
        let window = cached.map_or(window, |_| self.widest);
        let node = Node {
            known,
            window: Bounds::new(window.low.max(known.low), window.high.min(known.high)),
            best: -WIN,
        };
        self.path.push_unfinished(key.0, node)?;
        Ok(None)
    }

    fn plies_left(&self) -> usize {
        let horizon = self.horizon.as_ref();
        horizon.map_or(usize::MAX, |horizon| horizon.plies - self.path.len())
    }
}
