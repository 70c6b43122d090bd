//! Boards as text for the terminal and, with the feature `pictures`, solutions and charts as SVG, PNG
//! and GIF.

mod labels;
#[cfg(feature = "pictures")]
mod pictures;
mod places;
mod terminal;

pub use labels::labels_text;
#[cfg(feature = "pictures")]
pub use pictures::{Figure, Picture, Scale, chart, level_sheet};
pub use places::text_places;
pub use terminal::{COLOUR_CODES, board_text};
