// An address, and then a panic in the library.
fn main() {
    println!("{:p}", Box::new(1));
    let _ = std::time::Duration::ZERO - std::time::Duration::from_secs(1);
}
