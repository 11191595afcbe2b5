fn main() {
    moonstack::run()
}
