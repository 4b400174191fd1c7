# fish completion for torchport

# Whether the line's command is one of the arguments. A later word may be a folder named "fix".
function __torchport_runs
    set -l words (commandline -opc)
    contains -- "$words[2]" $argv
end

# The APIs in the module or class that a half-typed name is in, spelled as it is.
function __torchport_apis
    set -l parts (string split --right --max 1 . -- (commandline -ct))
    if test (count $parts) -lt 2
        printf '%s\n' torch. nn. F. Tensor.
        return
    end
    set -l program (commandline -opc)[1]
    for member in ($program explain $parts[1] --format json 2>/dev/null |
        string replace --filter --regex '^      "api": ".*\.(.*)",$' '$1')
        echo $parts[1].$member
    end
end

set -l bare complete -c torchport -n __fish_use_subcommand -f
$bare -a check -d 'List each use of torch that needs porting'
$bare -a fix -d 'Port files, and list what is left'
$bare -a explain -d 'Show how one torch API maps'
$bare -a verify -d 'Run a script and its port, and show where they first differ'
$bare -a server -d 'Run the language server for an editor'
$bare -l version -d 'Show the version'

complete -c torchport -s h -l help -d 'Show help'
complete -c torchport -l lang -xa 'en zh' -d 'The language of messages'
complete -c torchport -n '__torchport_runs check fix explain verify' -l target -xa 'paddle mindspore' -d 'The framework to port to'

set -l check complete -c torchport -n '__torchport_runs check'
$check -l format -xa 'text json github sarif' -d 'The form of the report'
$check -l statistics -d 'Size up the project instead of listing findings'

set -l fix complete -c torchport -n '__torchport_runs fix'
$fix -l diff -d 'Print a patch and write nothing'
$fix -l out -xa '(__fish_complete_directories)' -d 'Write a ported copy into a folder'
$fix -l safe-only -d 'Leave out the rewrites that need review'
$fix -l style -xa 'faithful native' -d 'Keep the behaviour of torch, or write plain layers'

set -l explain complete -c torchport -n '__torchport_runs explain' -f
$explain -a '(__torchport_apis)'
$explain -l format -xa 'text markdown json' -d 'The form of the page'

set -l verify complete -c torchport -n '__torchport_runs verify'
$verify -l against -r -d 'Check a port that was finished by hand'
$verify -l python -r -d 'The interpreter'
$verify -l style -xa 'faithful native' -d 'Keep the behaviour of torch, or write plain layers'
$verify -l tolerance -x -d 'The error allowed'
$verify -l time-limit -x -d 'Stop early after so many seconds'
$verify -l progress -d 'Count the compared values on stderr'
$verify -l value-limit -x -d 'Stop early after so many values'
$verify -l format -xa 'text json' -d 'The form of the verdict'

set -l server complete -c torchport -n '__torchport_runs server' -f
$server -l stdio -d 'Accepted for editors that pass it'
$server -l clientProcessId -x -d 'Accepted for editors that pass it'
