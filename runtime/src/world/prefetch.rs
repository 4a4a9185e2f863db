//! A hint to the processor. A large world's tables outgrow its caches, and waiting for them is most of
//! the cost of a tick.

/// Starts loading an entry that will be needed soon. Any index is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(table: &[T], index: usize) {
    let entry = table.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: Every x86-64 processor has the instruction, and it never faults, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(entry.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = entry;
}
