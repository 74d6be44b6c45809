# shellcheck shell=bash disable=SC2154 # scripts/bench sets the variables
# Python scripts that do not sleep, like the tests of a library or of an interpreter.

# A module, and a use of it.
uses=(
  'sys|sys.maxsize > n'
  'math|math.comb(n + 20, 7)'
  'collections|collections.Counter(str(n**9)).most_common(2)'
  'itertools|sum(1 for _ in itertools.permutations(range(n % 4 + 3)))'
  're|re.sub(r"(\d)(?=(\d{3})+$)", r"\1,", str(n**4))'
  'functools|functools.reduce(lambda a, b: (a * b) % 1009, range(1, n + 2))'
  'io|io.StringIO("a\nb\n" * n).read().count("b")'
  'json|json.loads(json.dumps({"n": [n, None]}))'
  'struct|struct.pack(">IH", n, 7).hex()'
  'heapq|heapq.nsmallest(3, (i * n % 101 for i in range(200)))'
  'textwrap|textwrap.shorten("word " * n, 30)'
  'fractions|fractions.Fraction(n, 360) + 1'
  'datetime|datetime.date(2000, 1, 1) + datetime.timedelta(n)'
  'typing|typing.get_args(typing.Dict[str, int])'
  'decimal|decimal.Decimal(n).sqrt()'
  'dataclasses|dataclasses.make_dataclass("Row", ["n"])(n)'
)

# varied_script N: half import nothing. The others import one to three modules, the first of the list most often.
varied_script() {
  local count pick use chosen=() part
  RANDOM=$1
  for ((count = $1 % 2 * (RANDOM % 3 + 1); count > 0; count--)); do
    pick=$((RANDOM % ${#uses[@]}))
    use=${uses[RANDOM % (pick + 1)]}
    chosen+=("${use#*|}")
    echo "import ${use%%|*}"
  done
  echo "n = $1"
  for ((part = RANDOM % 4; part >= 0; part--)); do
    cat <<PYTHON

class Stack$part(list):
    def fold(self, step):
        while len(self) > 1:
            self.append(step(self.pop(), self.pop()))
        return self[0]

try:
    print(Stack$part(i * i % $((RANDOM % 90 + 7)) for i in range($((RANDOM % 2000)))).fold(max))
    print({word: len(word) for word in f"{n:b} {n:x} {n / 7:.3f}".split()}[str($((RANDOM % 9)))])
except LookupError as error:
    print(type(error).__name__, error)
PYTHON
  done
  for use in "${chosen[@]}"; do echo "print($use)"; done
}

varied_lab() {
  local probe
  python=$(python_of 3.13)
  mkdir probes
  for probe in {0..499}; do
    varied_script "$probe" >"probes/p$probe.py"
    echo "$PWD/probes/p$probe.py" >>floor
  done
  echo "{\"runtimes\": {\"3.13\": {\"python\": \"3.13\", \"path\": \"$python\"}}}" >lab.json
}

bless_afresh() {
  rm -rf expected
  "$labrun" bless "$@"
}

bench_varied() {
  local probe
  varied_lab
  table "Bless of 500 varied Python scripts"
  runs=1 row "labrun bless ${fast[*]}" bless_afresh "${fast[@]}"
  runs=1 row "labrun bless" bless_afresh
  row "floor: xargs -P$cores, once" xargs --arg-file floor -n1 -P "$cores" "$python"

  for probe in {0..499}; do peer_test "p$probe" "$python $PWD/probes/p$probe.py" "$PWD/expected/p$probe.txt"; done
  table "500 varied Python scripts"
  row "labrun ${fast[*]}" "$labrun" check "${fast[@]}"
  row "labrun" "$labrun"
  row "floor: xargs -P$cores" xargs --arg-file floor -n1 -P "$cores" "$python"
  peer_rows "$cores" $((cores * 2))
}
