//! What the names in a candidate mean. The second walk, `record`, writes a `log` of declarations and
//! uses, which `resolve` turns into `facts`.

pub mod facts;
mod log;
mod methods;
pub mod owners;
pub mod property_writes;
pub mod record;
mod resolve;
mod site;
