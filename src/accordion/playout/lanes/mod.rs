//! Vectors of small signed numbers, with one back end for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
mod vector;

pub(super) use vector::{Lanes, Work};

use crate::base::kernel::Kernel;

pub(super) fn run(kernel: Kernel, work: impl Work) {
    match kernel {
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx2 => avx2::run(work),
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512 => avx512::run(work),
        // Arm has no back end of its own.
        _ => work.run::<portable::PortableLanes>(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries every operation on every pair of numbers, each lane with a pair of its own.
    struct EveryPair;

    impl Work for EveryPair {
        #[inline(always)]
        fn run<V: Lanes>(self) {
            let numbers: Vec<_> = (i8::MIN..=i8::MAX).collect();
            for (&a, bs) in
                numbers.iter().flat_map(|a| numbers.chunks(V::WIDTH).map(move |b| (a, b)))
            {
                let (x, y, zero) = (V::splat(a), V::load(bs), V::splat(0));
                let found = [
                    x.plus(y),
                    x.minus(y),
                    y.only(x.equals(y)),
                    V::select(x.exceeds(y), x, y),
                    y.only(V::both(x.exceeds(y), y.exceeds(zero))),
                    y.only(V::either(x.exceeds(y), y.exceeds(zero))),
                ];
                let mut stored = [[0; 64]; 6];
                for (vector, lanes) in found.into_iter().zip(&mut stored) {
                    vector.store(lanes);
                }
                for (lane, &b) in bs.iter().enumerate() {
                    let only = |yes: bool| b * i8::from(yes);
                    let plain = [
                        a.saturating_add(b),
                        a.saturating_sub(b),
                        only(a == b),
                        a.max(b),
                        only(a > b && b > 0),
                        only(a > b || b > 0),
                    ];
                    assert_eq!(stored.map(|lanes| lanes[lane]), plain, "{a} and {b}");
                }
            }
        }
    }

    #[test]
    fn every_back_end_agrees_with_plain_arithmetic() {
        Kernel::available().into_iter().for_each(|kernel| run(kernel, EveryPair));
    }
}
