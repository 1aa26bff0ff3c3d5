//! Checks for memory before it is used. A failed allocation aborts the program, and Linux also
//! grants memory that it does not have and later kills the program that uses it.

/// Smaller allocations are not checked, because checking would cost more than it could save.
const WORTH_CHECKING: u64 = 1 << 20;
/// The system's figures are read only from this size up, since that is slower than trying an
/// allocation.
const WORTH_READING: u64 = 16 << 20;
/// This much is kept free for the small allocations that finishing the files needs.
const HEADROOM: u64 = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("it needs another {} MB of memory, more than is free", .0.div_ceil(1_000_000))]
pub struct OutOfMemory(pub u64);

pub fn has_room_for(bytes: u64) -> bool {
    let needed = bytes.saturating_add(HEADROOM);
    bytes < WORTH_CHECKING
        || (can_allocate(needed)
            && (bytes < WORTH_READING || free_bytes().is_none_or(|free| needed < free)))
}

pub fn check_memory(bytes: u64) -> Result<(), OutOfMemory> {
    if has_room_for(bytes) { Ok(()) } else { Err(OutOfMemory(bytes)) }
}

/// Makes room for `more` items, like `Vec::reserve`, but fails instead of aborting.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
    if items.capacity() - items.len() >= more {
        return Ok(());
    }
    // Growing by a quarter keeps the time linear, and wastes little near the limit.
    let more = more.max(items.len() / 4).max(if items.is_empty() { 0 } else { 256 });
    let bytes = (more as u64).saturating_mul(size_of::<T>() as u64);
    check_memory(bytes)?;
    items.try_reserve_exact(more).map_err(|_| OutOfMemory(bytes))
}

/// Copies a slice, or fails instead of aborting.
pub fn try_to_vec<T: Clone>(items: &[T]) -> Result<Vec<T>, OutOfMemory> {
    let mut copy = Vec::new();
    reserve(&mut copy, items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// Finds limits such as `ulimit -v`. The pages are never touched, so it is quick.
fn can_allocate(bytes: u64) -> bool {
    let mut probe = Vec::<u8>::new();
    let granted = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    // The compiler may otherwise assume that an unused allocation succeeds.
    std::hint::black_box(probe);
    granted
}

#[cfg(target_os = "linux")]
fn free_bytes() -> Option<u64> {
    free_bytes_from(|path| std::fs::read_to_string(path).ok())
}

#[cfg(not(target_os = "linux"))]
fn free_bytes() -> Option<u64> {
    None
}

/// The least of what the machine has free and what each enclosing cgroup allows. Slurm limits a
/// job by a nested group, so the root's limit is not enough.
#[cfg(any(target_os = "linux", test))]
fn free_bytes_from(read: impl Fn(&str) -> Option<String>) -> Option<u64> {
    let number_after = |path: &str, label: &str| -> Option<u64> {
        read(path)?
            .lines()
            .find_map(|line| line.strip_prefix(label)?.split_whitespace().next()?.parse().ok())
    };
    let mut limits = vec![number_after("/proc/meminfo", "MemAvailable:").map(|kib| kib << 10)];
    for line in read("/proc/self/cgroup").unwrap_or_default().lines() {
        let mut parts = line.splitn(3, ':').skip(1);
        let (Some(controllers), Some(group)) = (parts.next(), parts.next()) else { continue };
        let (mount, limit_file, used_label) = match controllers {
            "" => ("", "memory.max", "anon "),
            _ if controllers.split(',').any(|name| name == "memory") => {
                ("/memory", "memory.limit_in_bytes", "total_rss ")
            }
            _ => continue,
        };
        limits.extend(std::path::Path::new(group).ancestors().map(|group| {
            let folder = format!("/sys/fs/cgroup{mount}{}", group.display());
            let folder = folder.trim_end_matches('/');
            let used = number_after(&format!("{folder}/memory.stat"), used_label).unwrap_or(0);
            Some(number_after(&format!("{folder}/{limit_file}"), "")?.saturating_sub(used))
        }));
    }
    limits.into_iter().flatten().min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_machine_has_an_exabyte_free() {
        assert!(has_room_for(20 << 20) && !has_room_for(1 << 60));
        assert!(reserve(&mut vec![0_u64], 1 << 57).is_err());
    }

    #[test]
    fn an_enclosing_cgroup_of_either_version_sets_the_limit() {
        for (groups, limit, stat) in [
            ("0::/slurm/job", "slurm/memory.max", "slurm/memory.stat"),
            (
                "3:cpu:/\n4:memory:/slurm/job",
                "memory/slurm/memory.limit_in_bytes",
                "memory/slurm/memory.stat",
            ),
            ("4:memory:/docker/1f", "memory/memory.limit_in_bytes", "memory/memory.stat"),
        ] {
            let read = |path: &str| match path.trim_start_matches("/sys/fs/cgroup/") {
                "/proc/meminfo" => Some("MemAvailable: 900 kB"),
                "/proc/self/cgroup" => Some(groups),
                path if path == limit => Some("5000\n"),
                path => (path == stat).then_some("anon 1000\ntotal_rss 1000"),
            };
            assert_eq!(
                free_bytes_from(|path| read(path).map(String::from)),
                Some(4000),
                "{groups}"
            );
        }
    }
}
