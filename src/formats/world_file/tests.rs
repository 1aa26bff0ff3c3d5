use rand::{RngExt, SeedableRng};

use super::*;
use crate::simulation::{Setup, WorldFile};

const SAMPLES: [&[u8]; 3] = [
    include_bytes!("../../../tests/samples/version-2.world"),
    include_bytes!("../../../tests/samples/version-1.world"),
    include_bytes!("../../../tests/samples/start-1/Start1w3.world"),
];

#[test]
fn a_plain_garden_is_written_back_as_version_1_byte_for_byte() {
    for &sample in &SAMPLES[1..] {
        let mut bytes = Vec::new();
        write(&mut bytes, &read(sample).unwrap().0).unwrap();
        assert!(bytes == sample);
    }
}

/// The first sample, written again in the newest version.
fn newest() -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes, &read(SAMPLES[0]).unwrap().0).unwrap();
    bytes
}

#[test]
fn a_name_from_a_later_release_is_refused_by_that_name() {
    for (old, new, fault) in [
        ("eaten", "drank", "total 'drank'"),
        ("since_breeding", "since_sleeping", "layer 'since_sleeping'"),
        ("totals", "spoils", "field 'spoils'"),
    ] {
        let mut bytes = newest();
        bytes.truncate(bytes.len() - 4);
        let at = bytes.windows(old.len()).rposition(|name| name == old.as_bytes()).unwrap();
        bytes[at..at + old.len()].copy_from_slice(new.as_bytes());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        let error = read(&bytes[..]).unwrap_err().to_string();
        assert!(error.contains(fault) && error.contains("newer greenfly"), "{error}");
    }
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    for sample in SAMPLES {
        for at in 1..sample.len() {
            assert_eq!(read(&sample[..at]).unwrap_err().to_string(), "it is cut short");
            let mut changed = sample.to_vec();
            changed[at] ^= 0x10;
            assert!(read(&changed[..]).is_err());
        }
        assert!(read(&[sample, b"\n"].concat()[..]).is_err());
    }
}

#[test]
fn nonsense_under_a_good_checksum_never_panics() {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    for sample in SAMPLES.into_iter().chain([&newest()[..]]) {
        let mut refused = 0;
        for _ in 0..600 {
            let mut bytes = sample[..sample.len() - 4].to_vec();
            let at = random.random_range(HEADER_BYTES..bytes.len());
            bytes[at] = random.random();
            bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
            let opened = read(&bytes[..]).and_then(|(world, checksum)| {
                Setup::resume(WorldFile { world, name: String::new(), checksum })
            });
            refused += u32::from(opened.is_err());
        }
        assert!(refused > 250, "{refused}");
    }
}
