//! Boards for the terminal, and solutions and charts as SVG, PNG and GIF.
//!
//! Each picture is described once, as SVG, and its pixels are painted from that.

mod animation;
mod cards;
mod chart;
mod diagram;
pub(crate) mod fault;
mod font;
mod levels;
mod paint;
mod palette;
mod picture;
mod places;
mod sheet;
mod svg;
mod terminal;
mod weights;

pub use animation::animation;
pub use chart::chart;
pub use levels::level_sheet;
pub use picture::Picture;
pub use places::text_places;
pub use sheet::sheet;
pub use terminal::board_text;
pub use weights::weights_text;
