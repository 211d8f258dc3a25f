export const shells = ['bash', 'zsh', 'fish'] as const;

/** `words` has, for each command, what can follow it. A word that ends in `=` still needs its value. */
export function completionScript(shell: (typeof shells)[number], words: Record<string, string[]>): string {
  const commands = Object.keys(words).join(' ');
  const lists = Object.entries(words).map(([name, list]) => [name, list.join(' ')]);
  const cases = lists.map(([name, list]) => `      ${name}) choices='${list}' ;;`).join('\n');
  if (shell === 'fish') {
    return [
      `complete -c tsaagan -f -n __fish_use_subcommand -a '${commands}'`,
      ...lists.map(([name, list]) => `complete -c tsaagan -f -n '__fish_seen_subcommand_from ${name}' -a '${list}'`),
      'complete -c tsg -w tsaagan',
    ].join('\n');
  }
  if (shell === 'zsh') {
    return `_tsaagan() {
  local choices='${commands}'
  if (( CURRENT > 2 )); then
    case $words[2] in
${cases}
      *) choices='' ;;
    esac
  fi
  compadd -S '' -- \${(M)\${=choices}:#*=}
  compadd -- \${\${=choices}:#*=} || { compset -P '*='; _files }
}
compdef _tsaagan tsaagan tsg`;
  }
  return `_tsaagan() {
  local line=\${COMP_LINE:0:COMP_POINT} choices='${commands}' choice
  local word=\${line##* }
  if [ "$COMP_CWORD" -gt 1 ]; then
    case \${COMP_WORDS[1]} in
${cases}
      *) choices='' ;;
    esac
  fi
  COMPREPLY=()
  for choice in $(compgen -W "$choices" -- "$word"); do
    [[ $choice == *= ]] || choice="$choice "
    # Bash completes only what follows the equals sign.
    [[ $word == *=* ]] && choice=\${choice#*=}
    [ -z "$choice" ] || COMPREPLY+=("$choice")
  done
}
complete -o default -o nospace -F _tsaagan tsaagan tsg`;
}
