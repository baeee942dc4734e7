//! Large buffers that a thread uses again.
//!
//! An allocator gives freed memory of this size back to the system, and each 4 KiB then costs a page
//! fault the next time.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use axum::body::Bytes;

const KEPT_SIZES: RangeInclusive<usize> = 32 * 1024..=256 * 1024;
const MOST_KEPT: usize = 3;

thread_local! {
    static SPARE: RefCell<Vec<Vec<u8>>> = RefCell::default();
}

/// An empty buffer with room for `bytes`.
pub(crate) fn buffer(bytes: usize) -> Vec<u8> {
    let spare = KEPT_SIZES
        .contains(&bytes)
        .then(|| SPARE.with_borrow_mut(Vec::pop));
    let mut buffer = spare.flatten().unwrap_or_default();
    buffer.reserve_exact(bytes);
    buffer
}

pub(crate) fn keep(mut buffer: Vec<u8>) {
    if KEPT_SIZES.contains(&buffer.capacity()) {
        buffer.clear();
        // This fails only while the thread ends.
        _ = SPARE.try_with(|spare| {
            let mut spare = spare.borrow_mut();
            if spare.len() < MOST_KEPT {
                spare.push(buffer);
            }
        });
    }
}

/// Bytes whose buffer is kept once the last of them is dropped.
pub(crate) fn lend(buffer: Vec<u8>) -> Bytes {
    match KEPT_SIZES.contains(&buffer.capacity()) {
        true => Bytes::from_owner(Lent(buffer)),
        false => buffer.into(),
    }
}

struct Lent(Vec<u8>);

impl AsRef<[u8]> for Lent {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Drop for Lent {
    fn drop(&mut self) {
        keep(std::mem::take(&mut self.0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_comes_back_empty_and_few_are_kept() {
        let size = *KEPT_SIZES.start();
        let lent = lend(vec![7; size]);
        let address = lent.as_ptr();
        drop(lent);
        let again = buffer(size);
        assert_eq!((again.as_ptr(), again.len()), (address, 0));

        keep(vec![0; KEPT_SIZES.end() + 1]);
        assert_eq!(SPARE.with_borrow(Vec::len), 0);
        (0..9).for_each(|_| keep(vec![0; size]));
        assert_eq!(SPARE.with_borrow(Vec::len), MOST_KEPT);
    }
}
