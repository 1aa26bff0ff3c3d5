//! The rules as a competent programmer would first write them: one small struct a cell, and the
//! creatures shuffled before each phase. The tests use it as their reference too.

const GREENFLY_BREEDS: u8 = 3;
const LADYBIRD_BREEDS: u8 = 8;
const LADYBIRD_STARVES: u8 = 3;

/// SplitMix64, so that the file builds without Cargo.
struct Random(u64);

impl Random {
    fn below(&mut self, n: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mut z = self.0;
        z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((u128::from(z ^ (z >> 31)) * n as u128) >> 64) as usize
    }

    fn shuffle(&mut self, items: &mut [usize]) {
        for i in (1..items.len()).rev() {
            items.swap(i, self.below(i + 1));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Empty,
    Greenfly,
    Ladybird,
    Wall,
}

#[derive(Clone, Copy)]
struct Cell {
    kind: Kind,
    since_breeding: u8,
    since_eating: u8,
}

const fn fresh(kind: Kind) -> Cell {
    Cell { kind, since_breeding: 0, since_eating: 0 }
}

pub struct World {
    stride: usize,
    cells: Vec<Cell>,
    random: Random,
}

impl World {
    pub fn new(side: usize, greenflies: usize, ladybirds: usize, seed: u64) -> Self {
        let stride = side + 2;
        let mut random = Random(seed.wrapping_mul(0xD134_2543_DE82_EF95));
        let mut inside: Vec<usize> =
            (0..side * side).map(|i| (i / side + 1) * stride + i % side + 1).collect();
        random.shuffle(&mut inside);
        let mut cells = vec![fresh(Kind::Wall); stride * stride];
        for (rank, &at) in inside.iter().enumerate() {
            cells[at] = fresh(match rank {
                _ if rank < greenflies => Kind::Greenfly,
                _ if rank < greenflies + ladybirds => Kind::Ladybird,
                _ => Kind::Empty,
            });
        }
        World { stride, cells, random }
    }

    fn shuffled(&mut self, wanted: impl Fn(&Cell) -> bool) -> Vec<usize> {
        let mut found: Vec<usize> =
            (0..self.cells.len()).filter(|&at| wanted(&self.cells[at])).collect();
        self.random.shuffle(&mut found);
        found
    }

    fn neighbours(&self, at: usize) -> [usize; 4] {
        [at - self.stride, at + self.stride, at - 1, at + 1]
    }

    fn random_neighbour(&mut self, at: usize, kind: Kind) -> Option<usize> {
        let (mut options, mut count) = ([0; 4], 0);
        for next in self.neighbours(at) {
            options[count] = next;
            count += usize::from(self.cells[next].kind == kind);
        }
        (count > 0).then(|| options[self.random.below(count)])
    }

    fn shift(&mut self, from: usize, to: usize) {
        self.cells[to] = std::mem::replace(&mut self.cells[from], fresh(Kind::Empty));
    }

    fn wander(&mut self, at: usize) {
        let to = self.neighbours(at)[self.random.below(4)];
        if self.cells[to].kind == Kind::Empty {
            self.shift(at, to);
        }
    }

    fn breed(&mut self, kind: Kind, due: u8) {
        for at in self.shuffled(|cell| cell.kind == kind && cell.since_breeding >= due) {
            self.cells[at].since_breeding = match self.random_neighbour(at, Kind::Empty) {
                Some(nest) => {
                    self.cells[nest] = fresh(kind);
                    0
                }
                None => due,
            };
        }
    }

    pub fn step(&mut self) {
        for at in self.shuffled(|cell| cell.kind == Kind::Ladybird) {
            self.cells[at].since_breeding += 1;
            if let Some(prey) = self.random_neighbour(at, Kind::Greenfly) {
                self.cells[at].since_eating = 0;
                self.shift(at, prey);
            } else {
                self.cells[at].since_eating += 1;
                self.wander(at);
            }
        }
        self.breed(Kind::Ladybird, LADYBIRD_BREEDS);
        for cell in self.cells.iter_mut().filter(|cell| cell.since_eating >= LADYBIRD_STARVES) {
            *cell = fresh(Kind::Empty);
        }
        for at in self.shuffled(|cell| cell.kind == Kind::Greenfly) {
            self.cells[at].since_breeding += 1;
            self.wander(at);
        }
        self.breed(Kind::Greenfly, GREENFLY_BREEDS);
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.cells.iter().filter(|cell| cell.kind == kind).count()
    }
}
