//! Boards as text for the terminal and, with the feature `pictures`, solutions and charts as SVG, PNG
//! and GIF.

#[cfg(feature = "pictures")]
mod pictures;
mod places;
mod terminal;
mod weights;

#[cfg(feature = "pictures")]
pub use pictures::{Picture, animation, chart, level_sheet, sheet};
pub use places::text_places;
pub use terminal::{COLOUR_CODES, board_text};
pub use weights::weights_text;
