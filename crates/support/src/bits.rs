//! The members of sets that are held as bits.

/// The places of a word's set bits, lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let place = word.trailing_zeros() as usize;
        word &= word.checked_sub(1)?;
        Some(place)
    })
}

/// The same over several words, of which the first has the places from 0 to 63.
#[inline(always)]
pub fn all_ones(words: &[u64]) -> impl Iterator<Item = usize> {
    let words = words.iter().enumerate();
    words.flat_map(|(index, &word)| ones(word).map(move |place| 64 * index + place))
}

#[test]
fn set_bits_come_lowest_first() {
    assert!(all_ones(&[0b101, 0, 1 << 63 | 1]).eq([0, 2, 128, 191]));
}
