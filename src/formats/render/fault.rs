//! Why a picture cannot be made.

use std::path::PathBuf;

use crate::base::{Error, ErrorKind};
use crate::peg::Jump;

/// Why a picture cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderFault {
    /// A file's name gives no format that a picture can be saved in.
    #[error("{} must end in .png or .svg", path.display())]
    #[non_exhaustive]
    Extension {
        /// The file.
        path: PathBuf,
    },
    /// A jump of the line cannot be played.
    #[error("jump {number}, {jump}, is not legal there")]
    #[non_exhaustive]
    IllegalJump {
        /// Its place in the line, from 1.
        number: usize,
        /// The jump.
        jump: Jump,
    },
}

impl From<RenderFault> for Error {
    fn from(fault: RenderFault) -> Self {
        Self::of(ErrorKind::Input, fault)
    }
}
