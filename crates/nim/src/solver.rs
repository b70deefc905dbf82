//! The entry point, which picks a method for each position.

use std::{iter, slice};

use perfectplay_core::{Budget, Meter, Outcome};
use perfectplay_support::brief_debug;

use crate::closed::{fibonacci, moore, wythoff};
use crate::misere::MisereSums;
use crate::plot::plot;
use crate::position::{Position, Variant};
use crate::sum::{Heap, Moves};
use crate::table::{Content, Period, SuggestedPeriod, ValueTables, Values};
use crate::{Answer, Error, Move, Nimber, Quotient, Rule};

/// Solves positions of any heap game, and keeps its tables for the next question.
///
/// A node of a table is about one processor cycle's work, a node of a misère search is one
/// position, and a node of a quotient is about 256 look-ups in its table. Once the tables take half
/// of a call's memory budget, the solver drops those of other rules.
///
/// # Errors
/// A question fails if the budget runs out, if it is past one of the crate's limits, or if a
/// [`HeapRule`](crate::HeapRule) does not reduce its heap. The solver keeps what it has worked
/// out, and stays usable.
#[derive(Default)]
pub struct Solver {
    misere: bool,
    tables: ValueTables,
    misere_sums: MisereSums,
}

brief_debug!(Solver: misere);

#[expect(clippy::missing_errors_doc, reason = "the type's doc lists them")]
impl Solver {
    /// A solver for normal play, in which the player who moves last wins.
    pub fn new() -> Self {
        Self::default()
    }

    /// In misère play the player who moves last loses. Grundy values and periods ignore this.
    ///
    /// ```
    /// # use perfectplay_nim::{Budget, Outcome, Solver};
    /// let mut solver = Solver::new().with_misere(true);
    /// assert_eq!(solver.outcome(&"nim 1 1 1".parse()?, &Budget::new())?, Outcome::Loss);
    /// # Ok::<(), perfectplay_nim::Error>(())
    /// ```
    #[must_use]
    pub fn with_misere(mut self, misere: bool) -> Self {
        self.misere = misere;
        self
    }

    /// Whether the position is lost, won by a move, or already won.
    ///
    /// The move is the first of [`winning_moves`](Self::winning_moves).
    ///
    /// ```
    /// # use perfectplay_nim::{Answer, Budget, Solver};
    /// let answer = Solver::new().solve(&"nim 1 2 3".parse()?, &Budget::new())?;
    /// assert_eq!(answer, Answer::Lost);
    /// # Ok::<(), perfectplay_nim::Error>(())
    /// ```
    pub fn solve(&mut self, position: &Position, budget: &Budget) -> Result<Answer, Error> {
        Ok(match self.best_move(position, budget)? {
            Some(mv) => Answer::WonBy(mv),
            None if self.misere && position.is_over() => Answer::AlreadyWon,
            None => Answer::Lost,
        })
    }

    /// The result of best play.
    ///
    /// ```
    /// # use perfectplay_nim::{Budget, Outcome, Solver};
    /// let outcome = Solver::new().outcome(&"wythoff 3 5".parse()?, &Budget::new())?;
    /// assert_eq!(outcome, Outcome::Loss);
    /// # Ok::<(), perfectplay_nim::Error>(())
    /// ```
    pub fn outcome(&mut self, position: &Position, budget: &Budget) -> Result<Outcome, Error> {
        if self.misere || position.rules().is_none() || has_table_of_wins(position) {
            return Ok(self.solve(position, budget)?.outcome());
        }
        let lost = self.value_of(position, budget)? == 0;
        Ok(if lost { Outcome::Loss } else { Outcome::Win })
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if no move wins.
    ///
    /// ```
    /// # use perfectplay_nim::{Budget, Position, Solver};
    /// let position: Position = "nim 3 4 5".parse()?;
    /// let best = Solver::new().best_move(&position, &Budget::new())?.unwrap();
    /// assert_eq!(position.format_move(&best), "take 2 from 1");
    /// # Ok::<(), perfectplay_nim::Error>(())
    /// ```
    pub fn best_move(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Move>, Error> {
        self.winning_moves(position, budget).next().transpose()
    }

    /// Every winning move, lazily. They share the budget, and an error ends the list.
    ///
    /// They come heap by heap. On one heap the move that empties it is first. The rest follow by
    /// the matches taken, fewest first, and then by the part split off, smallest first; under a
    /// [`HeapRule`](crate::HeapRule), in its order. In Wythoff's game a move on both heaps is last.
    /// In Moore's Nim earlier heaps are reduced first, a binary digit at a time from the top.
    ///
    /// ```
    /// # use perfectplay_nim::{Budget, Solver};
    /// let (mut solver, position) = (Solver::new(), "nim 5 6 7".parse()?);
    /// let moves: Result<Vec<_>, _> = solver.winning_moves(&position, &Budget::new()).collect();
    /// assert_eq!(moves?.len(), 3);
    /// # Ok::<(), perfectplay_nim::Error>(())
    /// ```
    pub fn winning_moves<'a>(
        &'a mut self,
        position: &'a Position,
        budget: &Budget,
    ) -> impl Iterator<Item = Result<Move, Error>> + use<'a> {
        let (heaps, misere) = (position.heaps(), self.misere);
        let moves: Moves = match *position.variant() {
            Variant::Sum(ref rules) => {
                let meter = self.tables.start(rules, budget);
                let moves = self.moves_in_sum(position, meter);
                moves.unwrap_or_else(|error| Box::new(iter::once(Err(error))))
            }
            Variant::Wythoff => {
                let replies = wythoff::winning_replies([heaps[0], heaps[1]], misere);
                Box::new(replies.map(|after| Ok(Move::between(heaps, &after))))
            }
            Variant::Fibonacci { max_take } => {
                let takes = fibonacci::winning_takes(heaps[0], max_take, misere).into_iter();
                Box::new(takes.map(|take| Ok(Move::between(heaps, &[heaps[0] - take]))))
            }
            Variant::Moore(most) => Box::new(moore::winning_moves(heaps, most, misere).map(Ok)),
        };
        let mut moves = Some(moves);
        iter::from_fn(move || {
            let next = moves.as_mut()?.next()?;
            Some(next.inspect_err(|_| moves = None))
        })
    }

    /// The Grundy value of a sum. Other games give [`Error::NotASum`].
    ///
    /// ```
    /// # use perfectplay_nim::{Budget, Nimber, Solver};
    /// let value = Solver::new().nimber(&"kayles 5 nim@1".parse()?, &Budget::new())?;
    /// assert_eq!(value, Nimber::new(4) + Nimber::new(1));
    /// # Ok::<(), perfectplay_nim::Error>(())
    /// ```
    pub fn nimber(&mut self, position: &Position, budget: &Budget) -> Result<Nimber, Error> {
        let total = self.value_of(position, budget)?.try_into();
        total.map(Nimber::new).map_err(|_| Error::NimberOverflow)
    }

    /// The Grundy values of the heaps from 0 to `count - 1`.
    ///
    /// ```
    /// # use perfectplay_nim::{Budget, Nimber, Rule, Solver};
    /// let mut solver = Solver::new();
    /// let values = solver.nimbers(&Rule::kayles(), 6, &Budget::new())?;
    /// assert!(values.map(Nimber::get).eq([0, 1, 2, 3, 1, 4]));
    /// # Ok::<(), perfectplay_nim::Error>(())
    /// ```
    pub fn nimbers<'a>(
        &'a mut self,
        rule: &Rule,
        count: u64,
        budget: &Budget,
    ) -> Result<impl Iterator<Item = Nimber> + use<'a>, Error> {
        let (values, _) = self.values(rule, count, budget)?;
        Ok((0..count).map(move |heap| Nimber::new(values.get(heap))))
    }

    /// An SVG plot of the Grundy values of the heaps from 0 to `count - 1`, of under 500 kB.
    ///
    /// Past 2^26 heaps it shows an even sample of them, and its title says so.
    ///
    /// ```
    /// # use perfectplay_nim::{Budget, Rule, Solver};
    /// let svg = Solver::new().plot(&Rule::grundy(), 2000, &Budget::new())?;
    /// assert!(svg.contains("<title>Grundy values of grundy</title>"));
    /// # Ok::<(), perfectplay_nim::Error>(())
    /// ```
    pub fn plot(&mut self, rule: &Rule, count: u64, budget: &Budget) -> Result<String, Error> {
        let (values, meter) = self.values(rule, count, budget)?;
        Ok(plot(rule, values, count, &meter)?)
    }

    /// Proves the least period and preperiod of a subtraction or octal game's Grundy values.
    ///
    /// It gives up at [`MAX_PERIOD_NODES`](crate::MAX_PERIOD_NODES) unless the budget limits time
    /// or nodes. Once it succeeds, this solver answers for heaps of any size under the rule.
    ///
    /// ```
    /// # use perfectplay_nim::{Budget, Rule, Solver};
    /// let period = Solver::new().period(&Rule::dawson(), &Budget::new())?;
    /// assert_eq!((period.preperiod(), period.length()), (52, 34));
    /// # Ok::<(), perfectplay_nim::Error>(())
    /// ```
    pub fn period(&mut self, rule: &Rule, budget: &Budget) -> Result<Period, Error> {
        let meter = self.tables.start(slice::from_ref(rule), budget);
        self.tables.prove_period(rule, &meter)
    }

    /// The period, plain or arithmetic, that the values of heaps 0 to `count - 1` suggest.
    ///
    /// It is the shortest that holds through their later half, and is no proof. `count` is cut to
    /// [`SuggestedPeriod::most_values`].
    ///
    /// ```
    /// # use perfectplay_nim::{Budget, Rule, Solver};
    /// let guess = Solver::new().suggested_period(&Rule::lasker(), 100, &Budget::new())?.unwrap();
    /// assert_eq!((guess.preperiod(), guess.length(), guess.saltus()), (1, 4, 4));
    /// # Ok::<(), perfectplay_nim::Error>(())
    /// ```
    pub fn suggested_period(
        &mut self,
        rule: &Rule,
        count: u64,
        budget: &Budget,
    ) -> Result<Option<SuggestedPeriod>, Error> {
        let count = count.min(SuggestedPeriod::most_values(budget));
        let (values, meter) = self.values(rule, count, budget)?;
        Ok(SuggestedPeriod::find(values, count, &meter)?)
    }

    /// The misère quotient of the sums of heaps up to `largest_heap`.
    ///
    /// With `u64::MAX` it is the rule's whole quotient, which needs a proved period. It gives up at
    /// [`MAX_QUOTIENT_NODES`](crate::MAX_QUOTIENT_NODES) unless the budget limits time or nodes.
    /// There is no need to call it before solving a misère sum.
    ///
    /// ```
    /// # use perfectplay_nim::{Budget, Rule, Solver};
    /// let quotient = Solver::new().quotient(&Rule::kayles(), u64::MAX, &Budget::new())?;
    /// assert_eq!((quotient.order(), quotient.period().unwrap().length()), (40, 12));
    /// # Ok::<(), perfectplay_nim::Error>(())
    /// ```
    pub fn quotient(
        &mut self,
        rule: &Rule,
        largest_heap: u64,
        budget: &Budget,
    ) -> Result<Quotient, Error> {
        let meter = self.tables.start(slice::from_ref(rule), budget);
        self.misere_sums.quotient(rule, largest_heap, &meter)
    }

    /// The largest heap up to which this solver has proved the rule's misère quotient, also in
    /// calls that failed. It answers every misère sum of such heaps at once.
    ///
    /// ```
    /// # use perfectplay_nim::{Budget, Rule, Solver};
    /// let (mut solver, rule) = (Solver::new(), Rule::dawson());
    /// assert!(solver.quotient(&rule, 1000, &Budget::new().with_nodes(10_000)).is_err());
    /// assert!(solver.quotient_reach(&rule) > 10);
    /// ```
    pub fn quotient_reach(&self, rule: &Rule) -> u64 {
        self.misere_sums.reach(rule)
    }

    /// How many of the rule's Grundy values this solver holds, also from calls that failed. A
    /// proved period keeps only those up to its end.
    pub fn table_len(&self, rule: &Rule) -> u64 {
        self.tables.len(rule)
    }

    /// The Grundy values of the first `count` heaps, and what is left of the budget.
    fn values(
        &mut self,
        rule: &Rule,
        count: u64,
        budget: &Budget,
    ) -> Result<(Values<'_>, Meter), Error> {
        let meter = self.tables.start(slice::from_ref(rule), budget);
        let largest = count.saturating_sub(1);
        let values = self.tables.cover(rule, Content::Nimbers, largest, &meter)?;
        Ok((values, meter))
    }

    /// The Grundy value of a sum. Starting a budget costs more than looking a known one up.
    fn value_of(&mut self, position: &Position, budget: &Budget) -> Result<u128, Error> {
        let Some(rules) = position.rules() else {
            return Err(Error::NotASum);
        };
        let known = iter::zip(rules, position.heaps()).try_fold(0, |total, (rule, &heap)| {
            Some(total ^ self.tables.known_nimber(rule, heap)?)
        });
        if let Some(total) = known {
            return Ok(total);
        }
        let meter = self.tables.start(rules, budget);
        self.nim_sum(position, &meter)
    }

    fn nim_sum(&mut self, sum: &Position, meter: &Meter) -> Result<u128, Error> {
        sum.summands().try_fold(0, |total, heap| {
            let values = (self.tables).cover(heap.rule, Content::Nimbers, heap.size, meter)?;
            Ok(total ^ values.get_wide(heap.size))
        })
    }

    fn moves_in_sum<'a>(&'a mut self, sum: &'a Position, meter: Meter) -> Result<Moves<'a>, Error> {
        if let Some(heap) = lone_subtraction(sum) {
            return self.moves_alone(heap, meter);
        }
        if !self.misere {
            return self.moves_by_nimbers(sum, meter);
        }
        if sum.summands().all(plays_as_nim) {
            return Ok(Box::new(moore::winning_moves(sum.heaps(), 1, true).map(Ok)));
        }
        self.misere_sums.winning_moves(sum, meter)
    }

    fn moves_alone<'a>(&'a mut self, heap: Heap<'a>, meter: Meter) -> Result<Moves<'a>, Error> {
        let misere = self.misere;
        let content = match self.tables.get(heap.rule, Content::Nimbers) {
            Some(_) if !misere => Content::Nimbers,
            _ => Content::Wins { misere },
        };
        let values = self.tables.cover(heap.rule, content, heap.size, &meter)?;
        // A range of takes has only its Grundy values, of which 1 is lost in misère play.
        let lost = u64::from(misere && matches!(values, Values::Range(_)));
        Ok(heap.moves_worth(lost, values, meter))
    }

    fn moves_by_nimbers<'a>(
        &'a mut self,
        sum: &'a Position,
        meter: Meter,
    ) -> Result<Moves<'a>, Error> {
        let total = self.nim_sum(sum, &meter)?;
        if total == 0 {
            return Ok(Box::new(iter::empty()));
        }
        let tables = &self.tables;
        let moves = sum.summands().filter_map(move |heap| {
            let values = tables.get(heap.rule, Content::Nimbers);
            let values = values.expect("the nim-sum has covered every heap");
            // No option's value needs more than 64 bits.
            let target = (total ^ values.get_wide(heap.size)).try_into().ok()?;
            Some(heap.moves_worth(target, values, meter.clone()))
        });
        Ok(Box::new(moves.flatten()))
    }
}

/// The only heap that has a move, if its rule is a subtraction game.
fn lone_subtraction(position: &Position) -> Option<Heap<'_>> {
    let mut live = position.live_heaps();
    (live.next()).filter(|heap| heap.rule.is_subtraction() && live.next().is_none())
}

/// Whether the position is one subtraction heap with no closed form.
fn has_table_of_wins(position: &Position) -> bool {
    let is_tabled = |heap: Heap| heap.rule.is_subtraction() && heap.rule.take_range().is_none();
    // The first test is the quicker, and settles most positions.
    position.summands().any(is_tabled) && lone_subtraction(position).is_some_and(is_tabled)
}

fn plays_as_nim(heap: Heap) -> bool {
    let takes = heap.rule.take_range();
    heap.size == 0 || takes.is_some_and(|takes| takes.least == 1 && heap.size <= takes.most)
}
