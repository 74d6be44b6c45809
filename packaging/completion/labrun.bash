# bash completion for labrun. The program works out the candidates.

_labrun() {
  local answer
  mapfile -t answer < <("${1/#\~\//$HOME/}" __complete bash "${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
  COMPREPLY=()
  case ${answer[0]-} in
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
    words)
      local rest
      for rest in "${answer[@]:1}"; do COMPREPLY+=("$2$rest"); done
      ;;
  esac
}

complete -F _labrun labrun
