//! Runs code with the best vector instructions that this processor has.

use pulp::{Arch, Simd, WithSimd};

/// Whatever is inlined into `work` is compiled once for each set of instructions. So `work` and all
/// the loops that it calls are marked `#[inline(always)]`.
#[inline(always)]
pub fn with(instructions: Arch, work: impl FnMut()) {
    // `dispatch` takes a closure too, but calls it through a function that is not inlined.
    struct Inlined<F>(F);

    impl<F: FnMut()> WithSimd for Inlined<F> {
        type Output = ();

        #[inline(always)]
        fn with_simd<S: Simd>(mut self, _: S) {
            self.0();
        }
    }

    instructions.dispatch(Inlined(work));
}
