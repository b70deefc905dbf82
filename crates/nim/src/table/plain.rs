//! Filling a table by looking at every move.

use perfectplay_core::Ticker;

use super::Content;
use super::mex::Mex;
use crate::Error;
use crate::rule::{Kind, Rule, squares};

/// The nodes charged for a move, and for a heap besides its moves.
const MOVE_NODES: usize = 4;
pub(super) const HEAP_NODES: usize = 32;

pub(crate) struct Plain {
    rule: Rule,
    content: Content,
    mex: Mex,
}

impl Plain {
    pub(crate) fn new(rule: &Rule, content: Content) -> Self {
        Self {
            rule: rule.clone(),
            content,
            mex: Mex::new(),
        }
    }

    pub(crate) fn fill(
        &mut self,
        values: &mut Vec<u16>,
        len: usize,
        ticker: &mut Ticker,
    ) -> Result<(), Error> {
        let rule = self.rule.clone();
        for heap in values.len() as u64..len as u64 {
            let value = match rule.kind() {
                Kind::Takes(takes) => self.after_takes(values, takes.up_to(heap), ticker)?,
                Kind::Squares => self.after_takes(values, squares(heap), ticker)?,
                Kind::Custom(_) if heap == 0 => 0,
                Kind::Custom(custom) => {
                    ticker.add(HEAP_NODES as u64)?;
                    let mark = |seen: &mut [bool]| (custom.mark_options)(values, seen, ticker);
                    self.mex.of_marked(heap as usize, mark)?
                }
                Kind::Octal(_) | Kind::Lasker => unreachable!("these have methods of their own"),
            };
            values.push(value);
        }
        Ok(())
    }

    /// The next value of a subtraction game.
    fn after_takes(
        &mut self,
        values: &[u16],
        takes: impl Iterator<Item = u64>,
        ticker: &mut Ticker,
    ) -> Result<u16, Error> {
        let heap = values.len();
        let mut moves = 0;
        let options = takes.map(|take| values[heap - take as usize]);
        let mut options = options.inspect(|_| moves += 1);
        let value = match self.content {
            Content::Nimbers => self.mex.of(heap, options)?,
            Content::Wins { misere } => {
                let wins = options.any(|value| value == 0);
                u16::from(wins || (misere && moves == 0))
            }
        };
        ticker.add((HEAP_NODES + moves * MOVE_NODES) as u64)?;
        Ok(value)
    }
}
