//! The first walk. By spelling alone, it finds the functions that are marked or that contain a
//! call of one of their names. Most files have none, and the analysis ends here.

mod call_counts;
pub mod definition;
pub mod finder;
pub mod index;
pub mod markers;
pub mod oddities;
mod statement;
mod surroundings;
pub mod survey;
pub mod tags;
mod visit;
