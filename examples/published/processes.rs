//! The processes whose thresholds are published, as model files.

pub struct Process {
    pub name: &'static str,
    pub parameter: &'static str,
    /// It is only for the comparison, and plays no part in the measuring.
    pub published: f64,
    /// The share of the published figure by which the measured one may differ.
    pub tolerance: f64,
    /// Writes the model for a value of the parameter and a time step. Its first species is the one
    /// that is counted.
    pub model: fn(f64, f64) -> String,
    /// The time for which a world is played, in the process's own units.
    pub duration: f64,
    /// The worlds for each value.
    pub worlds: u64,
    /// Each time step, with the middle one of the values that are tried at it.
    pub scans: &'static [(f64, f64)],
    /// The gap between those values.
    pub spacing: f64,
    /// The power of time with which the count falls at the threshold. It is given only where the
    /// start of a run is too unlike the rest for the line's bend to serve.
    pub exponent: Option<f64>,
}

/// A fire that starts from a line burns r^(91/48 - 1) cells within a distance r of it, and takes a
/// time of r^1.13077 to go that far. The count is the rate at which it burns.
const PERCOLATION_EXPONENT: f64 = 1.0 - (91.0 / 48.0 - 1.0) / 1.13077;

pub const PROCESSES: [Process; 7] = [
    Process {
        name: "Site percolation",
        parameter: "density",
        published: 0.592746,
        tolerance: 0.005,
        model: |density, _| fire(density, 1.0, 4),
        duration: 256.0,
        worlds: 40,
        scans: &[(1.0, 0.594)],
        spacing: 0.003,
        exponent: None,
    },
    Process {
        name: "Site percolation, 8 neighbours",
        parameter: "density",
        published: 0.407254,
        tolerance: 0.005,
        model: |density, _| fire(density, 1.0, 8),
        duration: 192.0,
        worlds: 40,
        scans: &[(1.0, 0.408)],
        spacing: 0.003,
        exponent: None,
    },
    Process {
        name: "Bond percolation",
        parameter: "p",
        published: 0.5,
        tolerance: 0.005,
        model: |chance, _| fire(1.0, chance, 4),
        duration: 256.0,
        worlds: 20,
        scans: &[(1.0, 0.501)],
        spacing: 0.002,
        exponent: None,
    },
    Process {
        name: "Directed bond percolation",
        parameter: "p",
        published: 0.28734,
        tolerance: 0.005,
        model: |chance, _| directed(chance),
        duration: 256.0,
        worlds: 16,
        scans: &[(1.0, 0.288)],
        spacing: 0.001,
        exponent: None,
    },
    Process {
        name: "Contact process",
        parameter: "λ",
        published: 1.64877,
        tolerance: 0.02,
        model: contact,
        duration: 128.0,
        worlds: 8,
        scans: &[(0.2, 1.56), (0.1, 1.6), (0.05, 1.62)],
        spacing: 0.01,
        exponent: None,
    },
    Process {
        name: "SIR",
        parameter: "c",
        published: 0.1765005,
        tolerance: 0.02,
        model: epidemic,
        duration: 256.0,
        worlds: 10,
        scans: &[(0.4, 0.19), (0.2, 0.185), (0.1, 0.18)],
        spacing: 0.004,
        exponent: Some(PERCOLATION_EXPONENT),
    },
    Process {
        name: "Chase-escape",
        parameter: "p",
        published: 0.49451,
        tolerance: 0.02,
        model: chase,
        // The prey run ahead at first, so the count only starts to fall at a time of about 50.
        duration: 512.0,
        worlds: 5,
        scans: &[(0.5, 0.54), (0.25, 0.52)],
        spacing: 0.006,
        exponent: Some(PERCOLATION_EXPONENT),
    },
];

const STRIP_WIDTH: usize = 1024;
const SQUARE_SIDE: usize = 256;

/// A strip that wraps, whose first rows are cleared and filled with these species. It must be tall
/// enough for the two fronts that leave them not to meet.
fn strip(height: usize, rows: &[&str]) -> String {
    let events = rows.iter().enumerate().map(|(y, species)| {
        let row = format!("in {STRIP_WIDTH}x1 at 0 {y}");
        format!("'0 cull all 100% {row}', '0 release {species} {STRIP_WIDTH} {row}', ")
    });
    format!(
        "size = '{STRIP_WIDTH}x{height}'\nedges = 'wrap'\nevents = [{}]",
        events.collect::<String>()
    )
}

/// Nobody moves, and all act together. Each of `species` is its name and its other keys.
fn model(top: &str, species: &[(&str, &str)]) -> String {
    let species = species.iter().map(|(name, keys)| {
        format!("{{ name = '{name}', move = 'stay', optional = true, {keys} }}, ")
    });
    format!("{top}\norder = 'together'\nspecies = [{}]", species.collect::<String>())
}

fn fire(density: f64, chance: f64, neighbours: u8) -> String {
    let fire = format!("count = 0, infects = ['Tree'], infect_chance = {chance}, lifespan = 1");
    let trees = format!("count = '{:.4}%'", 100.0 * density);
    let top = format!("neighbours = {neighbours}\n{}", strip(384, &["Fire"]));
    model(&top, &[("Fire", &fire), ("Tree", &trees)])
}

/// An outbreak from one cell keeps to one colour of a chessboard in each turn, so that colour is
/// sick at the start.
fn directed(chance: f64) -> String {
    let rows = ["sw", "ws"].map(|pair| pair.repeat(SQUARE_SIDE / 2) + "\n");
    let top = format!("edges = 'wrap'\nmap = '''\n{}'''", rows.concat().repeat(SQUARE_SIDE / 2));
    let sick = format!("infects = ['Well'], infect_chance = {chance}, becomes = 'Well'");
    model(&top, &[("Sick", &sick), ("Well", "letter = 'w'")])
}

fn contact(birth_rate: f64, step: f64) -> String {
    let keys = format!(
        "count = '100%', breed = 1, birth = 'scatter', breed_chance = {}, death_chance = {step}",
        birth_rate * step
    );
    model(&format!("size = '{SQUARE_SIDE}x{SQUARE_SIDE}'\nedges = 'wrap'"), &[("Plant", &keys)])
}

fn epidemic(recovery: f64, step: f64) -> String {
    let sick = format!(
        "count = 0, infects = ['Well'], infect_chance = {}, becomes = 'Immune', become_chance = {}",
        step * (1.0 - recovery) / 4.0,
        step * recovery
    );
    let species = [("Sick", &*sick), ("Well", "count = '100%'"), ("Immune", "count = 0")];
    model(&strip(192, &["Sick"]), &species)
}

fn chase(prey_rate: f64, step: f64) -> String {
    let prey = format!("count = 0, infects = ['Bare'], infect_chance = {}", prey_rate * step);
    let predator = format!("count = 0, infects = ['Prey'], infect_chance = {step}");
    let species = [("Prey", &*prey), ("Predator", &predator), ("Bare", "count = '100%'")];
    model(&strip(1024, &["Prey", "Predator", "Prey"]), &species)
}
