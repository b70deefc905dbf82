//! Rules that users write.

use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};
use std::mem;
use std::sync::Arc;

use perfectplay_core::Ticker;

use crate::Error;
use crate::moves::{Lazy, Remains};

/// The nodes charged for an option.
const OPTION_NODES: u64 = 4;
/// Options are charged in runs of this many, which keeps the ticker out of the inner loop.
const RUN: u64 = 1 << 14;

/// A rule of your own for one heap. [`Rule::custom`](crate::Rule::custom) puts it to use.
///
/// [`Rule::from_fn`](crate::Rule::from_fn) is shorter to write, and fills a table faster.
///
/// ```
/// use perfectplay_nim::{Budget, HeapRule, Nimber, Position, Remains, Rule, Solver};
///
/// /// Take at least half of a heap.
/// struct AtLeastHalf;
///
/// impl HeapRule for AtLeastHalf {
///     fn options(&self, heap: u64) -> Box<dyn Iterator<Item = Remains> + '_> {
///         Box::new((0..=heap / 2).map(|left| Remains::new([left])))
///     }
/// }
///
/// let position = Position::sum([(Rule::custom(AtLeastHalf), 8), (Rule::nim(), 4)]);
/// assert_eq!(Solver::new().nimber(&position, &Budget::new())?, Nimber::ZERO);
/// # Ok::<(), perfectplay_nim::Error>(())
/// ```
pub trait HeapRule: Send + Sync {
    /// What each move can leave of a heap, each once and always in the same order.
    ///
    /// `heap` is never 0, and every heap that is left must be smaller than it.
    fn options(&self, heap: u64) -> Box<dyn Iterator<Item = Remains> + '_>;

    /// What the rule prints as, in messages too.
    #[expect(clippy::unnecessary_literal_bound, reason = "a rule may own its name")]
    fn name(&self) -> &str {
        "custom"
    }
}

/// A user's rule, compared by identity.
pub(crate) struct Custom {
    pub(crate) rule: Arc<dyn HeapRule>,
    pub(crate) mark_options: Box<MarkOptions>,
}

/// Marks the Grundy value of each option of the heap that comes after the given values. It is
/// compiled for each rule, so that the rule's code can be inlined into its loop.
type MarkOptions = dyn Fn(&[u16], &mut [bool], &mut Ticker) -> Result<(), Error> + Send + Sync;

impl Custom {
    pub(super) fn new(rule: impl HeapRule + 'static) -> Self {
        let rule = Arc::new(rule);
        Self {
            rule: rule.clone(),
            mark_options: Box::new(move |values, seen, ticker| {
                let (mut options, mut count) = (rule.options(values.len() as u64), 0);
                // Each option is read where `next` wrote it. A `for` loop or a fold would first
                // copy it, which stalls the processor if `next` is a dynamic call.
                while let Some(option) = &options.next() {
                    mark(option.heaps(), values, seen)?;
                    count += 1;
                    if count == RUN {
                        ticker.add(mem::take(&mut count) * OPTION_NODES)?;
                    }
                }
                Ok(ticker.add(count * OPTION_NODES)?)
            }),
        }
    }

    pub(super) fn from_fn<I>(name: &str, options: impl Fn(u64) -> I + Send + Sync + 'static) -> Self
    where
        I: IntoIterator<Item: AsRef<[u64]>> + 'static,
    {
        let name = name.to_owned();
        let rule = Arc::new(Named { name, options });
        Self {
            rule: rule.clone(),
            mark_options: Box::new(move |values, seen, ticker| {
                let mut options = (rule.options)(values.len() as u64).into_iter();
                loop {
                    // A fold runs each part of a chain as a loop of its own.
                    let count = (options.by_ref().take(RUN as usize))
                        .try_fold(0, |count, option| {
                            mark(option.as_ref(), values, seen).map(|()| count + 1)
                        })?;
                    ticker.add(count * OPTION_NODES)?;
                    if count < RUN {
                        return Ok(());
                    }
                }
            }),
        }
    }
}

/// A function that lists options, with its name.
struct Named<F> {
    name: String,
    options: F,
}

impl<F, I> HeapRule for Named<F>
where
    F: Fn(u64) -> I + Send + Sync,
    I: IntoIterator<Item: AsRef<[u64]>> + 'static,
{
    fn options(&self, heap: u64) -> Lazy<'_, Remains> {
        let options = (self.options)(heap).into_iter();
        Box::new(options.map(|parts| Remains::new(parts.as_ref().iter().copied())))
    }

    fn name(&self) -> &str {
        &self.name
    }
}

/// Marks the Grundy value of one option of the heap that comes after `values`.
#[inline(always)]
fn mark(parts: &[u64], values: &[u16], seen: &mut [bool]) -> Result<(), Error> {
    let heap = values.len() as u64;
    let add = |sum: u16, &left: &u64| {
        if left >= heap {
            return Err(Error::HeapNotReduced { heap, left });
        }
        Ok(sum ^ values[left as usize])
    };
    // Nearly every option has one part or two, which need no loop.
    let value = match parts {
        [left] => add(0, left)?,
        [small, large] => add(add(0, small)?, large)?,
        _ => parts.iter().try_fold(0, add)?,
    };
    seen[usize::from(value)] = true;
    Ok(())
}

impl PartialEq for Custom {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.rule, &other.rule)
    }
}

impl Eq for Custom {}

impl Hash for Custom {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.rule).addr().hash(state);
    }
}

impl Debug for Custom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.rule.name())
    }
}
