//! Where the parts of a layer go.

use crate::base::Result;
use crate::engine::bitset::{Part, PartFile, Pool, Records, ScratchFile};

/// Takes a layer's records, a part after another.
pub trait Spool: Send {
    /// Adds to the part, or begins one.
    fn append(&mut self, records: &Records) -> Result<()>;

    /// Ends the part, if one is begun. All tiles up to `last_key` are made, and the rest need none of
    /// the source's parts that are `used_up`.
    fn seal(&mut self, last_key: u64, used_up: &[usize]) -> Result<Option<Box<dyn PartFile>>>;

    /// Makes all the parts ready to be read.
    fn finish(&mut self) -> Result<()>;
}

/// What an earlier run made of a layer.
pub struct Begun {
    pub last_key: u64,
    pub parts: Vec<Part>,
}

/// Parts that last as long as their layer.
pub struct Scratch<'a> {
    pool: &'a Pool,
    file: Option<ScratchFile>,
}

impl<'a> Scratch<'a> {
    pub fn new(pool: &'a Pool) -> Self {
        Self { pool, file: None }
    }
}

impl Spool for Scratch<'_> {
    fn append(&mut self, records: &Records) -> Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(self.pool.scratch_file()?),
        };
        file.append(&records.bytes).map(drop)
    }

    fn seal(&mut self, _: u64, _: &[usize]) -> Result<Option<Box<dyn PartFile>>> {
        Ok(self.file.take().map(|file| Box::new(file) as _))
    }

    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}
