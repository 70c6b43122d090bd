//! Amounts of memory and disk.

use std::fmt;
use std::str::FromStr;

#[cfg(not(target_os = "linux"))]
use super::available;
#[cfg(target_os = "linux")]
use super::linux as available;
use crate::base::Error;

/// A number of bytes. Parses from `256M`, `1.5G`, `4GiB` or `1000000`; units are powers of 1024.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Size(pub u64);

const UNITS: [&str; 7] = ["", "K", "M", "G", "T", "P", "E"];

impl Size {
    /// Three quarters of the memory that is available now, within every limit that the program is under.
    pub(crate) fn safe_share() -> Self {
        Self(available::memory() / 4 * 3).addressable()
    }

    /// As much of this as a limit on the program's addresses leaves safe, since past that the next
    /// allocation would end it.
    pub(crate) fn addressable(self) -> Self {
        Self(available::addresses().map_or(self.0, |left| self.0.min(left / 4 * 3)))
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let upper = text.trim().to_ascii_uppercase();
        let (number, unit) = upper.split_at(upper.find(char::is_alphabetic).unwrap_or(upper.len()));
        let unit = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit);
        match (number.trim().parse::<f64>(), UNITS.iter().position(|&known| known == unit)) {
            (Ok(number), Some(power)) if number > 0.0 => {
                Ok(Self((number * 1024f64.powi(power as i32)) as u64))
            }
            _ => Err(Error::unexpected("a size such as 256M or 4G", text)),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = self.0.max(1).ilog2() as usize / 10;
        let scaled = self.0 as f64 / 1024f64.powi(power as i32);
        match power {
            0 => write!(f, "{} bytes", self.0),
            _ => write!(f, "{scaled:.*} {}iB", usize::from(scaled < 10.0), UNITS[power]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_read_in_their_usual_spellings() {
        for text in ["256M", "256m", "256 MB", "256MiB", "0.25G", "268435456"] {
            assert_eq!(text.parse::<Size>().unwrap(), Size(256 << 20), "{text}");
        }
        for text in ["", "M", "-1G", "0", "12Q", "NaN", "1e3"] {
            assert!(text.parse::<Size>().is_err(), "{text}");
        }
        assert_eq!(Size(3 << 29).to_string(), "1.5 GiB");
    }
}
