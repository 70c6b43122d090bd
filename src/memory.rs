//! Amounts of memory and disk, and how much memory there is.

use std::fmt;
use std::str::FromStr;

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::Error;

/// A number of bytes. Parses from `256M`, `1.5G`, `4GiB` or `1000000`; units are powers of 1024.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(pub u64);

/// Items that begin as zeros. With ordinary pages, many would spend most of their time on page faults
/// and on translating addresses.
pub(crate) enum Zeroed<T> {
    Heap(Vec<T>),
    HugePages(MmapMut),
}

impl<T: Pod> Zeroed<T> {
    /// `None` if the system refuses the memory.
    pub fn new(len: usize) -> Option<Self> {
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = len.checked_mul(size_of::<T>())?;
        if bytes < HUGE_PAGE {
            return Some(Self::Heap(bytemuck::zeroed_vec(len)));
        }
        let pages = MmapMut::map_anon(bytes).ok()?;
        // Only a hint, which the system may turn down.
        #[cfg(target_os = "linux")]
        drop(pages.advise(memmap2::Advice::HugePage));
        Some(Self::HugePages(pages))
    }

    #[inline]
    pub fn items(&mut self) -> &mut [T] {
        match self {
            Self::Heap(items) => items,
            Self::HugePages(pages) => bytemuck::cast_slice_mut(pages),
        }
    }
}

const UNITS: [&str; 7] = ["", "K", "M", "G", "T", "P", "E"];

impl Size {
    /// Three quarters of the memory that is available now, container limits included.
    pub(crate) fn safe_share() -> Self {
        Self(available().unwrap_or(ASSUMED) / 4 * 3)
    }
}

/// The memory that is taken to be available where the platform doesn't say.
const ASSUMED: u64 = 2 << 30;

#[cfg(not(target_os = "linux"))]
fn available() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

#[cfg(target_os = "linux")]
fn available() -> Option<u64> {
    available_on_linux(|path| std::fs::read_to_string(path).ok())
}

/// The least of what the machine has to spare and what the container's limit leaves.
#[cfg(target_os = "linux")]
fn available_on_linux(read: impl Fn(&str) -> Option<String>) -> Option<u64> {
    /// For each version of control groups: the limit's file, and the file and line of what is held.
    /// Cached file pages are given back on demand, so they don't count as held.
    const GROUPS: [[&str; 3]; 2] = [
        ["memory.max", "memory.stat", "anon"],
        ["memory/memory.limit_in_bytes", "memory/memory.stat", "total_rss"],
    ];
    let figure = |path: &str, name: &str| {
        read(path)?.lines().find_map(|line| {
            let mut words = line.split_whitespace();
            words.next().filter(|&first| first == name).and(words.next())?.parse::<u64>().ok()
        })
    };
    let machine = figure("/proc/meminfo", "MemAvailable:").map(|kib| kib.saturating_mul(1024));
    let container = GROUPS.into_iter().find_map(|[limit, statistics, held]| {
        let limit: u64 = read(&format!("/sys/fs/cgroup/{limit}"))?.trim().parse().ok()?;
        Some(limit.saturating_sub(figure(&format!("/sys/fs/cgroup/{statistics}"), held)?))
    });
    // Version 1 writes "no limit" as a huge number, which must not stand in for the machine's.
    container.map(|left| left.min(machine.unwrap_or(ASSUMED))).or(machine)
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

    #[test]
    #[cfg(target_os = "linux")]
    fn a_containers_limit_counts_where_it_is_the_tighter() {
        let given = |files: &[(&str, &str)]| {
            available_on_linux(|path| {
                files.iter().find(|file| path.ends_with(file.0)).map(|file| file.1.to_owned())
            })
        };
        let machine = ("meminfo", "MemTotal: 9000 kB\nMemAvailable:    4000 kB\n");
        let held = ("cgroup/memory.stat", "anon_thp 7\nanon 300\nfile 500\n");
        let held_v1 = ("memory/memory.stat", "rss 1\ntotal_rss 200\n");
        let unlimited_v1 = ("limit_in_bytes", "9223372036854771712\n");
        assert_eq!(given(&[machine]), Some(4_096_000));
        assert_eq!(given(&[machine, held, ("memory.max", "max\n")]), Some(4_096_000));
        assert_eq!(given(&[machine, held, ("memory.max", "1000\n")]), Some(700));
        assert_eq!(given(&[machine, held, ("memory.max", "100\n")]), Some(0));
        assert_eq!(given(&[machine, held_v1, ("limit_in_bytes", "1000\n")]), Some(800));
        assert_eq!(given(&[machine, held_v1, unlimited_v1]), Some(4_096_000));
        assert_eq!(given(&[held_v1, unlimited_v1]), Some(ASSUMED));
        assert_eq!(given(&[("meminfo", "MemAvailable:")]), None);
        assert!(available().is_some());
    }
}
