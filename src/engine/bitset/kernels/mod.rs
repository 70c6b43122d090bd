//! The inner loops of the search: written once in [`loops`], compiled for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod bits;
mod each;
mod loops;
mod moves;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod paths;
mod portable;
mod ranks;
mod rows;
mod simd;
#[cfg(target_feature = "simd128")]
mod simd128;
mod squares;
#[cfg(test)]
mod tests;
mod transitions;

pub use loops::Loops;
pub use moves::Landing;
pub use paths::{Link, PathAdder};
#[cfg(test)]
pub use ranks::DenseRanks;
pub use transitions::{Origins, Recorder};

use crate::base::kernel::Kernel;

/// The loops for `kernel`; the portable ones if this processor lacks it.
pub fn loops(kernel: Kernel) -> Box<dyn Loops> {
    fn boxed(loops: Option<impl Loops + 'static>) -> Box<dyn Loops> {
        loops.map_or(Box::new(portable::Portable), |loops| Box::new(loops))
    }
    match kernel {
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx2 if avx2::has_slow_deposit() => boxed(avx2::Avx2With::<true>::new()),
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx2 => boxed(avx2::Avx2::new()),
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512 => boxed(avx512::Avx512::new()),
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        Kernel::Neon => Box::new(neon::Neon),
        // No other can be chosen there, so the portable loops stay out of the download.
        #[cfg(target_feature = "simd128")]
        _ => boxed(Some(simd128::Simd128)),
        #[cfg(not(target_feature = "simd128"))]
        _ => boxed(Some(portable::Portable)),
    }
}

/// Calls `work` from a function compiled for `kernel`, so that what it inlines counts bits and
/// compares keys with that processor's instructions.
#[inline(always)]
pub fn compiled_for<R>(kernel: Kernel, work: impl FnOnce() -> R) -> R {
    Compiled::new(kernel).run(work)
}

/// [`compiled_for`] with the processor asked once, for a recursion.
#[derive(Clone, Copy)]
pub struct Compiled {
    #[cfg(target_arch = "x86_64")]
    avx2: Option<avx2::Avx2>,
}

impl Compiled {
    #[inline(always)]
    pub fn new(kernel: Kernel) -> Self {
        let _ = kernel;
        Self {
            #[cfg(target_arch = "x86_64")]
            avx2: avx2::Avx2::new().filter(|_| kernel != Kernel::Portable),
        }
    }

    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[inline(never)]
        fn plainly<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2 {
            return simd::Simd::run(avx2, work);
        }
        plainly(work)
    }
}
