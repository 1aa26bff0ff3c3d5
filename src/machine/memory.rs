//! Linux grants memory that it does not have, and later kills the program that uses it. So a
//! large world is checked against what is free before it is made.

/// Below this, asking costs more than it could save.
const WORTH_CHECKING: u64 = 16 << 20;

pub fn has_room_for(bytes: u64) -> bool {
    bytes < WORTH_CHECKING || free_bytes().is_none_or(|free| bytes < free)
}

#[cfg(target_os = "linux")]
fn free_bytes() -> Option<u64> {
    let number_after = |path: &str, label: &str| -> Option<u64> {
        let text = std::fs::read_to_string(path).ok()?;
        text.lines()
            .find_map(|line| line.strip_prefix(label)?.split_whitespace().next()?.parse().ok())
    };
    let machine = number_after("/proc/meminfo", "MemAvailable:").map(|kibibytes| kibibytes << 10);
    let group = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group = group.lines().find_map(|line| line.strip_prefix("0::")).unwrap_or("");
    let limits = std::path::Path::new(group).ancestors().filter_map(|group| {
        let folder = format!("/sys/fs/cgroup{}", group.display());
        let used = number_after(&format!("{folder}/memory.stat"), "anon ").unwrap_or(0);
        Some(number_after(&format!("{folder}/memory.max"), "")?.saturating_sub(used))
    });
    limits.chain(machine).min()
}

#[cfg(not(target_os = "linux"))]
fn free_bytes() -> Option<u64> {
    None
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn no_machine_has_an_exabyte_free() {
        assert!(super::has_room_for(20 << 20));
        assert!(!super::has_room_for(1 << 60));
    }
}
