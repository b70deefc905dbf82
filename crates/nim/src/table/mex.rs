//! The least value that no option has.

use crate::Error;

/// A heap's Grundy value as a table holds it, which sets [`MAX_NIMBER`](crate::MAX_NIMBER).
#[inline]
pub(super) fn within_limit(heap: usize, value: usize) -> Result<u16, Error> {
    u16::try_from(value).map_err(|_| Error::NimberTooLarge(heap as u64))
}

/// Finds the Grundy values of successive heaps from those of their options.
pub(crate) struct Mex {
    /// A flag for each number below a power of two that exceeds every value so far.
    /// The nim-sums of those values stay below it too.
    seen: Vec<bool>,
}

impl Mex {
    pub(crate) fn new() -> Self {
        let seen = vec![false; u64::BITS as usize];
        Self { seen }
    }

    /// The value of `heap`, whose options' values are nim-sums of values that were noted.
    #[inline]
    pub(crate) fn of(
        &mut self,
        heap: usize,
        options: impl Iterator<Item = u16>,
    ) -> Result<u16, Error> {
        if self.seen.len() > u64::BITS as usize {
            return self.of_marked(heap, |seen| {
                options.for_each(|value| seen[usize::from(value)] = true);
                Ok(())
            });
        }
        let seen = options.fold(0_u64, |seen, value| seen | 1 << value);
        let value = seen.trailing_ones() as u16;
        self.note(value);
        Ok(value)
    }

    /// The same, where `mark` sets the flag of each option's value.
    #[inline]
    pub(crate) fn of_marked(
        &mut self,
        heap: usize,
        mark: impl FnOnce(&mut [bool]) -> Result<(), Error>,
    ) -> Result<u16, Error> {
        let seen = self.seen.as_mut_slice();
        seen.fill(false);
        mark(seen)?;
        // One comparison passes over a whole run of values that options have.
        let runs = seen.as_chunks::<32>().0.iter();
        let full = 32 * runs.take_while(|&&run| run == [true; 32]).count();
        let least = full + seen[full..].iter().take_while(|&&seen| seen).count();
        let value = within_limit(heap, least)?;
        self.note(value);
        Ok(value)
    }

    /// A bound above every nim-sum of the values so far.
    pub(crate) fn ceiling(&self) -> usize {
        self.seen.len()
    }

    /// Allows for a value that was found another way.
    #[inline]
    pub(crate) fn note(&mut self, value: u16) {
        if usize::from(value) >= self.seen.len() {
            self.seen
                .resize((usize::from(value) + 1).next_power_of_two(), false);
        }
    }
}
