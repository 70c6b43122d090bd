//! How much memory the program can have on Linux.
//!
//! This reads the kernel's files itself: the crates that do so see only the root control group, and so
//! miss the limits that Slurm and systemd set.

use std::path::Path;

use crate::base::platform::ASSUMED_MEMORY;

/// The text of a file of the kernel's.
type Read<'a> = &'a dyn Fn(&Path) -> Option<String>;

const REAL: Read = &|path| std::fs::read_to_string(path).ok();

pub fn memory() -> u64 {
    memory_by(REAL)
}

/// What `ulimit -v` and `ulimit -d` leave, if either is set.
pub fn addresses() -> Option<u64> {
    addresses_by(REAL, rayon::current_num_threads() as u64)
}

/// The number after `name`, on a line that begins with it.
fn figure(read: Read, path: impl AsRef<Path>, name: &str) -> Option<u64> {
    let text = read(path.as_ref())?;
    let rests = text.lines().filter_map(|line| line.strip_prefix(name));
    rests
        .filter(|rest| rest.starts_with([' ', '\t']))
        .find_map(|rest| rest.split_whitespace().next()?.parse().ok())
}

/// The least of what the machine has to spare and what each group that the program is in leaves.
fn memory_by(read: Read) -> u64 {
    let machine =
        figure(read, "/proc/meminfo", "MemAvailable:").map(|kib| kib.saturating_mul(1024));
    let own = read(Path::new("/proc/self/cgroup")).unwrap_or_default();
    // For each version of control groups: its controller, the limits' files, and the line of what is
    // held. Cached file pages are given back on demand, so they don't count as held.
    let versions: [(_, &[_], _); 2] = [
        ("", &["memory.max", "memory.high"], "anon"),
        ("memory", &["memory.limit_in_bytes"], "total_rss"),
    ];
    let mut least = machine.unwrap_or(ASSUMED_MEMORY);
    for (controller, limits, held) in versions {
        let group = own.lines().find_map(|line| {
            let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
            controllers.split(',').any(|name| name == controller).then_some(group)
        });
        for group in Path::new(group.unwrap_or_default()).ancestors() {
            let folder = Path::new("/sys/fs/cgroup").join(controller).join(group);
            let limit = |file| read(&folder.join(file))?.trim().parse::<u64>().ok();
            // Version 1 writes the lack of a limit as nearly 2^63.
            for limit in limits.iter().filter_map(limit).filter(|&limit| limit < 1 << 62) {
                let held = figure(read, folder.join("memory.stat"), held).unwrap_or(0);
                least = least.min(limit.saturating_sub(held));
            }
        }
    }
    least
}

fn addresses_by(read: Read, threads: u64) -> Option<u64> {
    /// The addresses that the C library sets aside for each thread's heap, where it can.
    const HEAP: u64 = 64 << 20;
    let left = |limit: &str, used: &str| {
        let limit = figure(read, "/proc/self/limits", limit)?;
        Some(limit.saturating_sub(1024 * figure(read, "/proc/self/status", used).unwrap_or(0)))
    };
    let all = left("Max address space", "VmSize:")
        .map(|left| left.saturating_sub(threads * HEAP).max(left / 4));
    all.into_iter().chain(left("Max data size", "VmData:")).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn given<R>(files: &[(&str, &str)], ask: impl Fn(Read) -> R) -> R {
        ask(&|path| files.iter().find(|file| path.ends_with(file.0)).map(|file| file.1.to_owned()))
    }

    #[test]
    fn the_tightest_group_that_the_program_is_in_counts() {
        let left = |files: &[(&str, &str)]| given(files, memory_by);
        let machine = ("meminfo", "MemTotal: 9000 kB\nMemAvailable:    4000 kB\n");
        let held = ("cgroup/memory.stat", "anon_thp 7\nanon 300\nfile 500\n");
        assert_eq!(left(&[machine]), 4_096_000);
        assert_eq!(left(&[machine, held, ("cgroup/memory.max", "max\n")]), 4_096_000);
        assert_eq!(left(&[machine, held, ("cgroup/memory.max", "1000\n")]), 700);
        assert_eq!(left(&[machine, held, ("cgroup/memory.max", "100\n")]), 0);

        let (unit, slice) =
            (("self/cgroup", "0::/user.slice/run.scope\n"), ("user.slice/memory.max", "5000"));
        assert_eq!(left(&[machine, unit, slice, ("run.scope/memory.max", "max")]), 5000);
        assert_eq!(left(&[machine, unit, slice, ("run.scope/memory.high", "900")]), 900);
        assert_eq!(left(&[machine, unit, ("other.scope/memory.max", "9")]), 4_096_000);

        let job = ("self/cgroup", "5:cpu,cpuacct:/\n4:memory:/slurm/job_7/step_0\n");
        let unlimited = ("step_0/memory.limit_in_bytes", "9223372036854771712\n");
        let (limit, held) = (
            ("job_7/memory.limit_in_bytes", "1000\n"),
            ("job_7/memory.stat", "rss 1\ntotal_rss 200\n"),
        );
        assert_eq!(left(&[machine, job, unlimited, limit, held]), 800);
        assert_eq!(left(&[job, unlimited]), ASSUMED_MEMORY);
        assert_eq!(left(&[("meminfo", "MemAvailable:")]), ASSUMED_MEMORY);
    }

    #[test]
    fn a_limit_on_addresses_leaves_room_for_the_threads() {
        let left = |limits| {
            given(&[("limits", limits), ("status", "VmSize:\t1024 kB\nVmData:\t1 kB\n")], |read| {
                addresses_by(read, 2)
            })
        };
        assert_eq!(
            left("Max data size   unlimited  unlimited\nMax address space  unlimited  unlimited"),
            None
        );
        assert_eq!(left("Max address space  1073741824  unlimited  bytes"), Some(895 << 20));
        assert_eq!(
            left("Max data size  5000  5000\nMax address space  1073741824  unlimited"),
            Some(3976)
        );
    }
}
