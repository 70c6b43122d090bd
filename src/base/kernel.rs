//! Which instruction set the searches run on.

use std::{env, fmt};

use serde::Serialize;

use crate::base::{Error, Result};

/// An instruction set. Every one gives the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kernel {
    Portable,
    /// With BMI1, BMI2, LZCNT and POPCNT.
    Avx2,
    /// F, BW, DQ and VL, with all that `Avx2` has.
    Avx512,
    Neon,
    /// WebAssembly's vectors.
    Simd128,
}

const VARIABLE: &str = "LASTPEG_KERNEL";

impl Kernel {
    /// From slowest to fastest.
    const ALL: [Self; 5] = [Self::Portable, Self::Simd128, Self::Neon, Self::Avx2, Self::Avx512];

    /// The kernels that this processor can run, from slowest to fastest.
    pub fn available() -> Vec<Self> {
        Self::ALL.into_iter().filter(|kernel| kernel.is_available()).collect()
    }

    /// The kernel that `LASTPEG_KERNEL` names, else the fastest.
    pub fn selected() -> Result<Self> {
        let available = Self::available();
        let name = env::var_os(VARIABLE).unwrap_or_default().to_string_lossy().to_lowercase();
        if name.is_empty() {
            return Ok(available[available.len() - 1]);
        }
        available.iter().copied().find(|kernel| kernel.to_string() == name).ok_or_else(|| {
            let names = available.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
            Error::input(format_args!(
                "{VARIABLE} is '{name}', but this processor's kernels are {names}"
            ))
        })
    }

    pub fn is_available(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        macro_rules! has {
            ($($feature:tt),+) => { $(is_x86_feature_detected!($feature))&&+ };
        }
        match self {
            Self::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => has!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                Self::Avx2.is_available() && has!("avx512f", "avx512bw", "avx512dq", "avx512vl")
            }
            // NEON is part of every 64-bit Arm processor.
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon => true,
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => true,
            _ => false,
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
