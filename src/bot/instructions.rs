//! Using the instructions that the oldest processors of a kind lack. Results are the same.

/// Whatever is inlined into `work` is compiled twice.
#[inline(always)]
pub fn with_best_instructions(work: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;

        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_all(work: impl FnOnce()) {
            work();
        }

        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") {
            // SAFETY: this processor has every feature that the function is compiled for.
            return unsafe { with_all(work) };
        }
    }
    work();
}
