# Fills in bynine.1.in from what `bynine COMMAND --help` prints, so that commands and options are declared once.
# Takes the variables program, version and page, which is the file to write.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/`/, "", text)
    return "\\&" text
}

function read_help(command, lines,    call, count) {
    call = "'" program "' " command " --help"
    while ((call | getline lines[count + 1]) > 0)
        count++
    if (close(call) != 0 || !count)
        exit 1
    return count
}

# An option is explained under its topic; and under a command, if it is a main one or reads otherwise there.
function read_command(command,    lines, count, i, heading, parts, option) {
    count = read_help(command, lines)
    summary[command] = lines[1]
    for (i = 2; i <= count; i++) {
        if (sub(/^Usage: /, "", lines[i])) {
            usage[command] = lines[i]
        } else if (sub(/^Example: /, "", lines[i])) {
            example[command] = lines[i]
        } else if (lines[i] ~ /^[A-Z].*:$/) {
            heading = substr(lines[i], 1, length(lines[i]) - 1)
        } else if (split(lines[i], parts, /  +/) == 3) {
            option = option_of[command, ++option_count[command]] = parts[2]
            help_in[command, option] = parts[3]
            if (heading == "Main options")
                is_main[command, option] = 1
            else if (!(option in help))
                add_to_topic(heading, option, parts[3])
        }
    }
}

function add_to_topic(topic, option, text) {
    if (!(topic in topic_size))
        topics[++topic_count] = topic
    topic_option[topic, ++topic_size[topic]] = option
    help[option] = text
}

function print_option(option, text,    tag) {
    tag = escaped(option)
    sub(/=/, " \\fI", tag)
    print ".TP\n\\fB" tag "\\fR\n" escaped(text) "." >page
}

function print_command(command,    i, option, name, names) {
    print ".SS " escaped(usage[command]) "\n" escaped(summary[command]) "." >page
    print ".IP\n.EX\n" escaped(example[command]) "\n.EE" >page
    for (i = 1; i <= option_count[command]; i++) {
        name = option = option_of[command, i]
        gsub(/^-., |=.*/, "", name)
        if ((command, option) in is_main || help_in[command, option] != help[option])
            print_option(option, help_in[command, option])
        else
            names = names " " name
    }
    print ".PP\nAlso:" escaped(names) >page
}

BEGIN {
    line_count = read_help("", overview)
    for (i = 1; i <= line_count; i++)
        if (overview[i] ~ /^  [a-z]/ && split(overview[i], words, " "))
            read_command(commands[++command_count] = words[1])
}

$0 == "@COMMANDS@" {
    for (i = 1; i <= command_count; i++)
        print_command(commands[i])
    next
}

$0 == "@OPTIONS@" {
    for (i = 1; i <= topic_count; i++) {
        print ".SS " topics[i] >page
        for (j = 1; j <= topic_size[topics[i]]; j++)
            print_option(topic_option[topics[i], j], help[topic_option[topics[i], j]])
    }
    next
}

{
    sub(/@VERSION@/, version)
    print >page
}
