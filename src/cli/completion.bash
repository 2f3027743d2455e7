# Bash completion for jogak. Options and formats are taken from the command's own --help.

_jogak() {
    local word=${COMP_WORDS[COMP_CWORD]} choices=
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    --connectivity) choices="4 8" ;;
    --symmetry) choices="none rotate flip" ;;
    --ones) choices="dark light opaque" ;;
    --background) choices="black white" ;;
    --of) choices="0 1" ;;
    --format) choices=$("${COMP_WORDS[0]}" gen --help 2>/dev/null | sed -n '/^  --format/{n;s/,\| or / /gp}') ;;
    *)
        if ((COMP_CWORD == 1)); then
            choices="solve shapes check gen --help --version"
        elif [[ $word == -* ]]; then
            choices="--help $("${COMP_WORDS[0]}" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -o '^  --[a-z-]*')"
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _jogak jogak
