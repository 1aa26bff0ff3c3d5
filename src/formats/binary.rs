//! The pieces of the binary formats. Every number is unsigned LEB128: seven bits a byte, the
//! lowest first, with the top bit set on all but the last byte.

use crate::world::Population;

#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    pub fn number(&mut self, number: impl Into<u64>) -> &mut Self {
        let mut number = number.into();
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
        self
    }

    /// Their length comes first.
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.number(bytes.len() as u64).0.extend_from_slice(bytes);
        self
    }

    pub fn population(&mut self, population: Population) -> &mut Self {
        self.number(population.greenflies).number(population.ladybirds)
    }

    pub fn populations(&mut self, populations: &[Population]) -> &mut Self {
        self.number(populations.len() as u64);
        populations.iter().fold(self, |out, &population| out.population(population))
    }
}

/// Each method gives `None` if the bytes run out or the value does not fit.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn number<T: TryFrom<u64>>(&mut self) -> Option<T> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = *self.0.split_off_first()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return number.try_into().ok();
            }
        }
        None
    }

    pub fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.number::<usize>()?;
        self.0.split_off(..length)
    }

    pub fn population(&mut self) -> Option<Population> {
        Some(Population::new(self.number()?, self.number()?))
    }

    pub fn populations(&mut self) -> Option<Vec<Population>> {
        (0..self.number::<u64>()?).map(|_| self.population()).collect()
    }
}
