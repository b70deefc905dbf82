//! Scores one guess against one secret. The vector code is tested against this.

use perfectplay_core::{Exhausted, Meter};
use perfectplay_support::memory;

use super::{Digits, Feedback, MAX_LENGTH, Mark, Marks};

/// What a guess is told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Scoring {
    /// How many symbols are exact and how many near, as in Mastermind and Bulls and Cows.
    #[default]
    Counts,
    /// A mark for each position, as in Wordle. Greens are given first, then yellows from the left.
    Marks,
}

/// An answer as a small number.
///
/// Counts are `TRIANGLES[exact + near] + exact`. Marks are digits in base 3, five to a byte.
pub(crate) type Key = u16;

pub(crate) const TRIANGLES: [u8; 16] =
    [0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78, 91, 105, 120];
pub(crate) const MARKS_PER_BYTE: usize = 5;
pub(crate) const MARK_WEIGHTS: [Key; MAX_LENGTH] =
    [1, 3, 9, 27, 81, 256, 3 << 8, 9 << 8, 27 << 8, 81 << 8];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scorer {
    pub scoring: Scoring,
    pub length: usize,
}

impl Scorer {
    pub fn score(self, guess: &Digits, secret: &Digits) -> Key {
        let mut unmatched = [0_u8; 256];
        for (&guessed, &hidden) in guess.iter().zip(secret).take(self.length) {
            unmatched[usize::from(hidden)] += u8::from(guessed != hidden);
        }
        let (mut exact, mut near, mut marks) = (0, 0, 0);
        for at in 0..self.length {
            let left = &mut unmatched[usize::from(guess[at])];
            let green = guess[at] == secret[at];
            let yellow = !green && *left > 0;
            *left -= u8::from(yellow);
            exact += u8::from(green);
            near += u8::from(yellow);
            marks += MARK_WEIGHTS[at] * (2 * Key::from(green) + Key::from(yellow));
        }
        match self.scoring {
            Scoring::Counts => counts_key(exact, near),
            Scoring::Marks => marks,
        }
    }

    /// The answer to a right guess, which is the highest key.
    pub fn win(self) -> Key {
        match self.scoring {
            Scoring::Counts => counts_key(self.length as u8, 0),
            Scoring::Marks => 2 * MARK_WEIGHTS[..self.length].iter().sum::<Key>(),
        }
    }

    /// The size of an array that keys can index.
    pub fn keys(self) -> usize {
        usize::from(self.win()) + 1
    }

    /// A bound on the different answers. All but one exact and one near is never an answer.
    pub fn most_answers(self) -> usize {
        match self.scoring {
            Scoring::Counts => self.keys() - 1,
            Scoring::Marks => 3_usize.pow(self.length as u32) - self.length,
        }
    }

    /// Whether keys need a second byte.
    pub fn is_wide(self) -> bool {
        self.keys() > 256
    }

    pub fn key_bytes(self) -> usize {
        1 + usize::from(self.is_wide())
    }

    pub fn feedback(self, key: Key) -> Feedback {
        match self.scoring {
            Scoring::Counts => {
                let common = TRIANGLES.partition_point(|&start| start <= key as u8) - 1;
                let exact = key as u8 - TRIANGLES[common];
                let near = common as u8 - exact;
                Feedback::Counts { exact, near }
            }
            Scoring::Marks => Feedback::Marks(Marks::from_fn(self.length, |at| mark_at(key, at))),
        }
    }

    /// The key of an answer, if it is of this game's kind and length.
    pub fn key(self, feedback: Feedback) -> Option<Key> {
        match (self.scoring, feedback) {
            (Scoring::Counts, Feedback::Counts { exact, near }) => {
                let fits = usize::from(exact) + usize::from(near) <= self.length;
                fits.then(|| counts_key(exact, near))
            }
            (Scoring::Marks, Feedback::Marks(marks)) if marks.len() == self.length => {
                let weighted = marks.iter().zip(MARK_WEIGHTS);
                Some(weighted.map(|(&mark, weight)| mark as Key * weight).sum())
            }
            _ => None,
        }
    }

    /// The secrets grouped by their answer to `guess`, without the guess itself. Order is kept.
    pub fn split<'a, T: Copy>(
        self,
        guess: &Digits,
        secrets: &'a [T],
        code: impl Fn(&'a T) -> &'a Digits,
        meter: &Meter,
    ) -> Result<Vec<(Key, Vec<T>)>, Exhausted> {
        let mut parts: Vec<(Key, Vec<T>)> = Vec::new();
        for batch in secrets.chunks(1 << 10) {
            meter.spend(batch.len() as u64)?;
            for secret in batch.iter().filter(|&secret| code(secret) != guess) {
                let key = self.score(guess, code(secret));
                let at = parts.partition_point(|part| part.0 < key);
                if parts.get(at).is_none_or(|part| part.0 != key) {
                    parts.insert(at, (key, Vec::new()));
                }
                memory::reserve(&mut parts[at].1, 1)?;
                parts[at].1.push(*secret);
            }
        }
        Ok(parts)
    }
}

/// The mark of one position in a key. Those past the end of the code are blank.
#[inline]
pub(crate) fn mark_at(key: Key, at: usize) -> Mark {
    let byte = Key::from(key.to_le_bytes()[at / MARKS_PER_BYTE]);
    let digit = byte / MARK_WEIGHTS[at % MARKS_PER_BYTE] % 3;
    [Mark::Blank, Mark::Yellow, Mark::Green][usize::from(digit)]
}

fn counts_key(exact: u8, near: u8) -> Key {
    Key::from(TRIANGLES[usize::from(exact + near)] + exact)
}
