//! Reads `key=value` words.

use std::collections::HashMap;
use std::str::FromStr;

pub struct Words<'a>(HashMap<&'a str, &'a str>);

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(text.split_whitespace().filter_map(|word| word.split_once('=')).collect())
    }

    pub fn get<T: FromStr>(&self, key: &str, default: T) -> T {
        self.0.get(key).map_or(default, |text| parse(key, text))
    }

    pub fn is(&self, key: &str, value: &str) -> bool {
        self.0.get(key) == Some(&value)
    }

    /// Reads rows that are separated by `/`, of numbers that are separated by commas.
    pub fn rows<T: FromStr>(&self, key: &str) -> Vec<Vec<T>> {
        let rows = self.0.get(key).into_iter().flat_map(|text| text.split('/'));
        rows.map(|row| row.split(',').map(|number| parse(key, number)).collect()).collect()
    }

    pub fn numbers<T: FromStr>(&self, key: &str) -> Vec<T> {
        self.rows(key).pop().unwrap_or_default()
    }

    /// Returns a bit for each number that is listed.
    pub fn set(&self, key: &str) -> u32 {
        self.numbers::<u32>(key).iter().map(|member| 1 << member).sum()
    }
}

fn parse<T: FromStr>(key: &str, text: &str) -> T {
    text.parse().unwrap_or_else(|_| panic!("bad {key}: {text}"))
}
