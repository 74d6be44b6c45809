// The full name of a type is no promise: a reference's lifetime has been part of it since 1.91.
fn main() {
    println!("{}", std::any::type_name::<std::str::Chars<'static>>());
}
