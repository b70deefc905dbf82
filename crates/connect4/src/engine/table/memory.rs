//! A large block of zeroed words that threads share.

use std::ops::Deref;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// Mapped pages start on a cache line, cost nothing until used and can be huge.
#[cfg(target_os = "linux")]
pub(crate) struct Words(memmap2::MmapRaw);
#[cfg(not(target_os = "linux"))]
pub(crate) struct Words(Vec<AtomicU64>);

impl Words {
    /// `None` if the system has no room.
    #[cfg(target_os = "linux")]
    pub fn zeroed(count: usize) -> Option<Self> {
        let pages = memmap2::MmapMut::map_anon(count.checked_mul(size_of::<AtomicU64>())?).ok()?;
        // A kernel without huge pages refuses the hint, which only costs speed.
        let _ = pages.advise(memmap2::Advice::HugePage);
        Some(Self(pages.into()))
    }

    /// `None` if the system has no room.
    #[cfg(not(target_os = "linux"))]
    pub fn zeroed(count: usize) -> Option<Self> {
        let mut words = Vec::new();
        words.try_reserve_exact(count).ok()?;
        words.resize_with(count, AtomicU64::default);
        Some(Self(words))
    }

    /// The number of huge pages that the block could span.
    pub fn pages(&self) -> usize {
        size_of_val(&**self).div_ceil(2 << 20)
    }

    pub fn clear(&self) {
        self.iter().for_each(|word| word.store(0, Relaxed));
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(self.as_ptr().wrapping_add(index));
    }
}

/// Starts loading a cache line.
#[inline(always)]
#[allow(unsafe_code)]
pub(super) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch never faults.
    // Without it the empty standard board takes about 8% longer.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults, and changes no register or memory.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}

impl Deref for Words {
    type Target = [AtomicU64];

    #[cfg(target_os = "linux")]
    #[inline(always)]
    #[allow(unsafe_code, clippy::cast_ptr_alignment)]
    fn deref(&self) -> &[AtomicU64] {
        let count = self.0.len() / size_of::<AtomicU64>();
        // SAFETY: the mapping is private, writable, page-aligned and zeroed, it lives as long as
        // `self`, and it is reached only through these atomics.
        // With a `Vec` in its place the empty standard board takes about 40% longer.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), count) }
    }

    #[cfg(not(target_os = "linux"))]
    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        &self.0
    }
}
