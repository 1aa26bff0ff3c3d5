//! An arena that holds each distinct item once, and numbers the items in the order they came.

use crate::machine::check_memory;

pub trait Item: Copy + Default {
    fn hash(&self) -> u64;
    fn is_same(&self, other: &Self) -> bool;
}

/// Mixes two words into a hash.
#[inline(always)]
pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd1b5_4a32_d192_ed03);
    (product >> 64) as u64 ^ product as u64
}

const FEWEST_SLOTS: usize = 1 << 8;
/// An item's number must leave the top bit free, because `Id` uses it to tell leaves from nodes.
const MOST_SLOTS: usize = 1 << 31;

/// Item 0 is the default one. It is never looked up, so a slot of 0 is free.
pub struct Table<T> {
    pub items: Vec<T>,
    /// A hash table with linear probing, at most half full. A slot's low bits are an item's number.
    /// The bits that this leaves over are from the item's hash, and save most visits to other items.
    slots: Vec<u32>,
}

impl<T: Item> Default for Table<T> {
    fn default() -> Self {
        Self { items: vec![T::default()], slots: vec![0; FEWEST_SLOTS] }
    }
}

impl<T: Item> Table<T> {
    pub fn capacity(&self) -> usize {
        self.slots.len() / 2
    }

    pub fn bytes(&self) -> u64 {
        self.capacity() as u64 * (size_of::<T>() + 2 * size_of::<u32>()) as u64
    }

    /// Returns the slot where the search for an item starts, and the bits that mark its slot.
    #[inline(always)]
    fn index_and_tag(item: &T, slots: usize) -> (usize, u32) {
        let (hash, mask) = (item.hash(), slots - 1);
        (hash as usize & mask, (hash >> 32) as u32 & !(mask as u32))
    }

    /// Reads an item's first slot. Waiting for memory takes most of a search's time, and this lets
    /// the processor wait for several slots at once.
    #[inline(always)]
    pub fn peek(&self, item: &T) -> u32 {
        self.slots[Self::index_and_tag(item, self.slots.len()).0]
    }

    /// Returns the item's number, or `None` if it is new and the table is full.
    #[inline(always)]
    pub fn find_or_add(&mut self, item: T) -> Option<u32> {
        let (mut index, tag) = Self::index_and_tag(&item, self.slots.len());
        while self.slots[index] != 0 {
            let number = self.slots[index] ^ tag;
            if self.items.get(number as usize).is_some_and(|other| other.is_same(&item)) {
                return Some(number);
            }
            index = (index + 1) & (self.slots.len() - 1);
        }
        let number = self.items.len() as u32;
        if self.items.len() == self.capacity() {
            return None;
        }
        self.slots[index] = tag | number;
        self.items.push(item);
        Some(number)
    }

    /// Doubles the capacity, if the machine has the memory.
    pub fn grow(&mut self) -> bool {
        let (slots, more) = (2 * self.slots.len(), 2 * self.capacity() - self.items.len());
        let has_room = slots <= MOST_SLOTS
            && check_memory(self.bytes() * 3 / 2).is_ok()
            && self.items.try_reserve_exact(more).is_ok()
            && self.slots.try_reserve_exact(self.slots.len()).is_ok();
        if has_room {
            self.index_into(slots);
        }
        has_room
    }

    /// Keeps the items to which `renumber` gives a new form, in the same order.
    pub fn retain(&mut self, mut renumber: impl FnMut(usize, &mut T) -> bool) {
        let mut numbers = 0..;
        self.items.retain_mut(|item| {
            numbers.next().is_some_and(|number| number == 0 || renumber(number, item))
        });
        self.index_into(self.slots.len());
    }

    fn index_into(&mut self, slots: usize) {
        self.slots.clear();
        self.slots.resize(slots, 0);
        for (number, item) in (0..).zip(&self.items).skip(1) {
            let (mut index, tag) = Self::index_and_tag(item, slots);
            while self.slots[index] != 0 {
                index = (index + 1) & (slots - 1);
            }
            self.slots[index] = tag | number;
        }
    }
}
