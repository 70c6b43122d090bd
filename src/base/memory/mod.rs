//! Amounts of memory and disk, how much memory there is, and large allocations.

#[cfg(not(target_os = "linux"))]
mod available;
mod budget;
#[cfg(target_os = "linux")]
mod linux;
mod pages;
pub(super) mod size;

pub(crate) use budget::Budget;
use bytemuck::Pod;
pub(crate) use pages::Pages;

/// Items that begin as zeros. With ordinary pages, many would spend most of their time on page faults
/// and on translating addresses.
pub(crate) enum Zeroed<T> {
    Heap(Vec<T>),
    HugePages(Pages),
}

impl<T: Pod> Zeroed<T> {
    /// `None` if the system refuses the memory.
    pub fn new(len: usize) -> Option<Self> {
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = len.checked_mul(size_of::<T>())?;
        if bytes < HUGE_PAGE {
            return Some(Self::Heap(bytemuck::zeroed_vec(len)));
        }
        let pages = Pages::new(bytes)?;
        pages.prefer_huge();
        Some(Self::HugePages(pages))
    }

    #[inline]
    pub fn as_slice(&self) -> &[T] {
        match self {
            Self::Heap(items) => items,
            Self::HugePages(pages) => bytemuck::cast_slice(pages),
        }
    }

    #[inline]
    pub fn items(&mut self) -> &mut [T] {
        match self {
            Self::Heap(items) => items,
            Self::HugePages(pages) => bytemuck::cast_slice_mut(pages),
        }
    }
}
