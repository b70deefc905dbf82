//! Wythoff's game, in exact integers.
//!
//! The lost pairs are ⌊kφ⌋ and ⌊kφ⌋ + k. Each number is in one pair, and each difference too.
//! Misère play has (0, 1) and (2, 2) in place of (0, 0) and (1, 2).

/// The lost positions that a move reaches: on the first heap, the second, and both.
pub(crate) fn winning_replies([a, b]: [u64; 2], misere: bool) -> impl Iterator<Item = [u64; 2]> {
    let below = |size: Option<u64>, heap| size.filter(|&size| size < heap);
    let first = below(partner(b, misere), a).map(|left| [left, b]);
    let second = below(partner(a, misere), b).map(|left| [a, left]);
    let both = below(smaller_of_pair(a.abs_diff(b), misere), a.min(b)).map(|left| {
        let take = a.min(b) - left;
        [a - take, b - take]
    });
    [first, second, both].into_iter().flatten()
}

/// The smaller heap of the lost pair with this difference, if it fits.
fn smaller_of_pair(difference: u64, misere: bool) -> Option<u64> {
    match difference {
        0 if misere => Some(2),
        1 if misere => Some(0),
        _ => difference.checked_add(over_phi(difference)),
    }
}

/// The other heap of the lost pair that holds `heap`, if it fits.
fn partner(heap: u64, misere: bool) -> Option<u64> {
    if misere && heap <= 2 {
        return Some([1, 0, 2][heap as usize]);
    }
    let shrunk = over_phi(heap);
    if smaller_of_pair(shrunk + 1, false) == Some(heap) {
        heap.checked_add(shrunk + 1)
    } else {
        Some(shrunk)
    }
}

/// ⌊n/φ⌋, which is the largest x with x(x + n) ≤ n².
fn over_phi(n: u64) -> u64 {
    /// ⌊2⁶⁴/φ⌋. Scaling by it falls short by less than 1.
    const SCALE: u128 = 0x9e37_79b9_7f4a_7c15;
    let n = u128::from(n);
    let above = ((n * SCALE) >> 64) + 1;
    let area = above.checked_mul(above + n);
    let fits = area.is_some_and(|area| area <= n * n);
    (above - u128::from(!fits)) as u64
}
