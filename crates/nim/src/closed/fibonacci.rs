//! Fibonacci nim, by Zeckendorf representations.

/// The winning takes: the whole heap if it wins, then the others ascending.
///
/// A take wins if it is the tail of the heap's Zeckendorf sum, and less than half of the term
/// before it. Misère play is normal play for all the matches but one.
pub(crate) fn winning_takes(heap: u64, max_take: u64, misere: bool) -> Vec<u64> {
    let mut takes = Vec::new();
    let mut tail = heap.saturating_sub(u64::from(misere));
    let mut safe_take = u64::MAX;
    while tail > 0 {
        if tail <= max_take.min(safe_take) {
            takes.push(tail);
        }
        let term = largest_fibonacci(tail);
        tail -= term;
        safe_take = (term - 1) / 2;
    }
    takes.sort_unstable_by_key(|&take| (take != heap, take));
    takes
}

fn largest_fibonacci(at_most: u64) -> u64 {
    let (mut previous, mut term) = (1_u64, 1_u64);
    while let Some(next) = previous.checked_add(term).filter(|&next| next <= at_most) {
        (previous, term) = (term, next);
    }
    term
}
