//! AVX2 and AVX-512 vectors: all the engine's `unsafe`.
//!
//! An intrinsic is unsafe only because the processor may lack it. The vector types are private
//! to this file, and only [`Extension::perform`] uses them. An `Extension` comes only from
//! [`Extension::detect`], which has asked the processor.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

use std::arch::x86_64::*;
use std::cell::Cell;

use bytemuck::{Pod, Zeroable, cast};

use super::bits::{Bits, Shift, Shuffle, bit_operators};
use super::work::Work;
use crate::world::Events;

/// A set of vector instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Extension {
    avx512: bool,
}

impl Extension {
    /// The slowest first.
    pub fn detect() -> impl Iterator<Item = Self> {
        let avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
        let avx512 = avx2
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vpopcntdq");
        let first = avx2.then_some(Self { avx512: false });
        first.into_iter().chain(avx512.then_some(Self { avx512: true }))
    }

    pub fn perform(self, work: Work) -> Events {
        if self.avx512 {
            work.perform::<Xmm<true>, Zmm>()
        } else {
            work.perform::<Xmm<false>, YmmPair>()
        }
    }
}

#[inline(never)]
#[target_feature(enable = "avx2,popcnt")]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline(never)]
#[target_feature(enable = "avx2,popcnt,avx512f,avx512vl,avx512vpopcntdq")]
fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Xmm<const AVX512: bool>(__m128i);

macro_rules! xmm {
    ($avx512:literal, $with:ident) => {
        bit_operators!(Xmm<$avx512>, |a, b|
            and: Self(unsafe { _mm_and_si128(a.0, b.0) }),
            or: Self(unsafe { _mm_or_si128(a.0, b.0) }),
            xor: Self(unsafe { _mm_xor_si128(a.0, b.0) }));

        impl Xmm<$avx512> {
            #[inline(always)]
            fn shuffled(self, shuffle: &Shuffle) -> (__m128i, __m128i) {
                let [bits, ..]: [__m128i; 4] = cast(shuffle.bits);
                (unsafe { _mm_shuffle_epi8(self.0, cast(shuffle.source_bytes)) }, bits)
            }
        }

        impl Bits for Xmm<$avx512> {
            #[inline(always)]
            fn splat(word: u64) -> Self {
                cast([word; 2])
            }
            #[inline(always)]
            fn add_words(self, other: Self) -> Self {
                Self(unsafe { _mm_add_epi64(self.0, other.0) })
            }
            #[inline(always)]
            fn shift_words_left(self, by: u32) -> Self {
                Self(unsafe { _mm_sllv_epi64(self.0, Self::splat(by.into()).0) })
            }
            #[inline(always)]
            fn rotate_words_left(self, by: u32) -> Self {
                if $avx512 {
                    return Self(unsafe { _mm_rolv_epi64(self.0, Self::splat(by.into()).0) });
                }
                let back = Self::splat((64 - by).into());
                self.shift_words_left(by) | Self(unsafe { _mm_srlv_epi64(self.0, back.0) })
            }
            #[inline(always)]
            fn count_in_words(self) -> Self {
                if $avx512 {
                    return Self(unsafe { _mm_popcnt_epi64(self.0) });
                }
                let [low, high]: [u64; 2] = cast(self);
                cast([u64::from(low.count_ones()), u64::from(high.count_ones())])
            }
            #[inline(always)]
            fn lanes_up(self, by: &Shift) -> Self {
                let (words, bits) = self.shuffled(&by.up);
                Self(unsafe { _mm_sllv_epi64(words, bits) })
            }
            #[inline(always)]
            fn lanes_down(self, by: &Shift) -> Self {
                let (words, bits) = self.shuffled(&by.down);
                Self(unsafe { _mm_srlv_epi64(words, bits) })
            }
            #[inline(always)]
            fn any(self) -> bool {
                unsafe { _mm_testz_si128(self.0, self.0) == 0 }
            }
            #[inline(always)]
            fn apart<R>(work: impl FnOnce() -> R) -> R {
                unsafe { $with(work) }
            }
        }
    };
}
xmm!(false, with_avx2);
xmm!(true, with_avx512);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct YmmPair([__m256i; 2]);

macro_rules! on_both_halves {
    ($intrinsic:ident, $a:expr, $b:expr) => {{
        let (YmmPair(a), YmmPair(b)) = ($a, $b);
        YmmPair(unsafe { [$intrinsic(a[0], b[0]), $intrinsic(a[1], b[1])] })
    }};
}

bit_operators!(YmmPair, |a, b|
    and: on_both_halves!(_mm256_and_si256, a, b),
    or: on_both_halves!(_mm256_or_si256, a, b),
    xor: on_both_halves!(_mm256_xor_si256, a, b));

impl YmmPair {
    #[inline(always)]
    fn shuffled(self, shuffle: &Shuffle) -> Self {
        let [low, high]: [__m256i; 2] = cast(shuffle.sources);
        Self([self.gather(low), self.gather(high)])
    }

    /// Half a vector, picked from both halves of this one.
    #[inline(always)]
    fn gather(self, sources: __m256i) -> __m256i {
        unsafe {
            let low = _mm256_permutevar8x32_epi32(self.0[0], sources);
            let high = _mm256_permutevar8x32_epi32(self.0[1], sources);
            let from_high = _mm256_slli_epi32::<28>(sources);
            cast(_mm256_blendv_ps(cast(low), cast(high), cast(from_high)))
        }
    }
}

impl Bits for YmmPair {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        cast([word; 8])
    }
    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        on_both_halves!(_mm256_add_epi64, self, other)
    }
    #[inline(always)]
    fn shift_words_left(self, by: u32) -> Self {
        on_both_halves!(_mm256_sllv_epi64, self, Self::splat(by.into()))
    }
    #[inline(always)]
    fn rotate_words_left(self, by: u32) -> Self {
        self.shift_words_left(by)
            | on_both_halves!(_mm256_srlv_epi64, self, Self::splat((64 - by).into()))
    }
    /// Looks up each half byte's count in a table, and adds up the bytes of a word.
    #[inline(always)]
    fn count_in_words(self) -> Self {
        let table: Self = cast([[0_u8, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 4]);
        let half_bytes = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
        let upper = on_both_halves!(_mm256_srlv_epi64, self, Self::splat(4));
        let low = on_both_halves!(_mm256_shuffle_epi8, table, self & half_bytes);
        let high = on_both_halves!(_mm256_shuffle_epi8, table, upper & half_bytes);
        on_both_halves!(_mm256_sad_epu8, low.add_words(high), Self::none())
    }
    #[inline(always)]
    fn lanes_up(self, by: &Shift) -> Self {
        on_both_halves!(_mm256_sllv_epi64, self.shuffled(&by.up), cast(by.up.bits))
    }
    #[inline(always)]
    fn lanes_down(self, by: &Shift) -> Self {
        on_both_halves!(_mm256_srlv_epi64, self.shuffled(&by.down), cast(by.down.bits))
    }
    #[inline(always)]
    fn prefetch(vector: &Cell<Self>) {
        unsafe { _mm_prefetch::<_MM_HINT_T1>(vector.as_ptr().cast()) }
    }
    #[inline(always)]
    fn any(self) -> bool {
        unsafe {
            let either = _mm256_or_si256(self.0[0], self.0[1]);
            _mm256_testz_si256(either, either) == 0
        }
    }
    #[inline(always)]
    fn apart<R>(work: impl FnOnce() -> R) -> R {
        unsafe { with_avx2(work) }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Zmm(__m512i);

bit_operators!(Zmm, |a, b|
    and: Self(unsafe { _mm512_and_si512(a.0, b.0) }),
    or: Self(unsafe { _mm512_or_si512(a.0, b.0) }),
    xor: Self(unsafe { _mm512_xor_si512(a.0, b.0) }));

impl Bits for Zmm {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        cast([word; 8])
    }
    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        Self(unsafe { _mm512_add_epi64(self.0, other.0) })
    }
    #[inline(always)]
    fn shift_words_left(self, by: u32) -> Self {
        Self(unsafe { _mm512_sllv_epi64(self.0, Self::splat(by.into()).0) })
    }
    #[inline(always)]
    fn rotate_words_left(self, by: u32) -> Self {
        Self(unsafe { _mm512_rolv_epi64(self.0, Self::splat(by.into()).0) })
    }
    #[inline(always)]
    fn count_in_words(self) -> Self {
        Self(unsafe { _mm512_popcnt_epi64(self.0) })
    }
    #[inline(always)]
    fn lanes_up(self, by: &Shift) -> Self {
        let words = unsafe { _mm512_permutexvar_epi32(cast(by.up.sources), self.0) };
        Self(unsafe { _mm512_sllv_epi64(words, cast(by.up.bits)) })
    }
    #[inline(always)]
    fn lanes_down(self, by: &Shift) -> Self {
        let words = unsafe { _mm512_permutexvar_epi32(cast(by.down.sources), self.0) };
        Self(unsafe { _mm512_srlv_epi64(words, cast(by.down.bits)) })
    }
    #[inline(always)]
    fn prefetch(vector: &Cell<Self>) {
        unsafe { _mm_prefetch::<_MM_HINT_T1>(vector.as_ptr().cast()) }
    }
    #[inline(always)]
    fn any(self) -> bool {
        unsafe { _mm512_test_epi64_mask(self.0, self.0) != 0 }
    }
    #[inline(always)]
    fn apart<R>(work: impl FnOnce() -> R) -> R {
        unsafe { with_avx512(work) }
    }
}
