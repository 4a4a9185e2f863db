//! The kinds of value in an arena file. Each checks itself, so that an error has its place.

use std::ops::Deref;

use serde::de::{DeserializeOwned, Error, IntoDeserializer};
use serde::{Deserialize, Deserializer};

use super::error::ArenaValueError;
use crate::brick::geometry::FloorPoint;

pub type Brightness = Within<0, 98>;
pub type Celsius = Within<-20, 70>;
pub type Coordinates = Pair<Within<-10_000, 10_000>>;

pub fn polyline<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<FloorPoint>, D::Error> {
    let places = Vec::<Coordinates>::deserialize(deserializer)?;
    if places.len() < 2 {
        return Err(D::Error::custom(ArenaValueError::TooFewPoints));
    }
    Ok(places.iter().map(Pair::point).collect())
}

/// `[x, y]`
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub struct Pair<T>(pub T, pub T);

impl<T> TryFrom<Vec<T>> for Pair<T> {
    type Error = ArenaValueError;

    fn try_from(numbers: Vec<T>) -> Result<Self, Self::Error> {
        numbers.try_into().map(|[x, y]: [T; 2]| Self(x, y)).map_err(|_| ArenaValueError::NotAPair)
    }
}

impl<T: Deref<Target = f64>> Pair<T> {
    pub fn point(&self) -> FloorPoint {
        FloorPoint { x: *self.0, y: *self.1 }
    }
}

/// A number in a range.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Within<const LEAST: i32, const MOST: i32>(pub f64);

impl<const LEAST: i32, const MOST: i32> TryFrom<f64> for Within<LEAST, MOST> {
    type Error = ArenaValueError;

    fn try_from(number: f64) -> Result<Self, ArenaValueError> {
        if (f64::from(LEAST)..=f64::from(MOST)).contains(&number) {
            Ok(Self(number))
        } else {
            Err(ArenaValueError::OutOfRange { least: LEAST, most: MOST })
        }
    }
}

impl<const LEAST: i32, const MOST: i32> Deref for Within<LEAST, MOST> {
    type Target = f64;

    fn deref(&self) -> &f64 {
        &self.0
    }
}

/// A word from a list, in any letter case.
#[derive(Clone, Copy, Debug)]
pub struct AnyCase<T>(pub T);

impl<'de, T: DeserializeOwned> Deserialize<'de> for AnyCase<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(String::deserialize(deserializer)?.trim().to_lowercase().into_deserializer()).map(Self)
    }
}

impl<T> Deref for AnyCase<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
