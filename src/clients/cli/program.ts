// Help, and the commands that run in this process rather than in the daemon.
import { Command } from 'commander';
import { toFailure } from '../../base/errors.js';
import { sameWord } from '../../base/suggest.js';
import { readCatalogue, unknownVerb } from '../../daemon/catalogue.js';
import { addVerbsToHelp, GENERAL_HELP } from './help.js';
import { localCommands } from './local-commands.js';
import { type Format, printReply } from './output.js';
import { parseWords } from './words.js';

export async function runProgram(words: string[], format: Format): Promise<void> {
  try {
    const program = createProgram(format, !localCommands.some(({ name }) => name === words[0]));
    await program.parseAsync(spelledOut(program, words), { from: 'user' });
  } catch (error) {
    printReply('help', toFailure(error), format);
  }
}

/** Only help needs the verbs, and adding them would be a tenth of the MCP server's start. */
function createProgram(format: Format, withVerbs: boolean): Command {
  const { version, verbs, common } = readCatalogue();
  const program = new Command('tsaagan')
    .description("An AI agent's hands on the web: drives a real Chrome, and proves every action.")
    .usage('VERB [key=value ...]')
    .version(version, '-v, --version')
    .option('--plain', 'print compact text (the default on a terminal)')
    .option('--json', 'print one JSON object (the default when piped)')
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .addHelpText('after', GENERAL_HELP)
    .commandsGroup('Set up:')
    .helpCommand('help [verb]', "Show a verb's arguments.");

  if (withVerbs) addVerbsToHelp(program, verbs, common);
  for (const local of localCommands) {
    program
      .command(local.name)
      .description(local.summary)
      .usage(local.usage)
      .allowUnknownOption()
      .allowExcessArguments()
      .action(async (_options, command: Command) => {
        const reply = await local.run(parseWords(local, command.args));
        if (reply) printReply(local.name, reply, format);
      });
  }
  return program;
}

/** The words with the command's name as commander knows it, whatever case and separators were typed. */
function spelledOut(program: Command, [first = 'help', ...rest]: string[]): string[] {
  const names = ['help', ...program.commands.map((command) => command.name())];
  const known = (word: string): string => {
    const name = sameWord(word, names);
    if (!name) throw unknownVerb(word, names);
    return name;
  };
  if (['-v', '--version', 'version'].includes(first)) return ['--version'];
  const name = first === '-h' ? 'help' : known(first);
  return name === 'help'
    ? [
        name,
        ...rest
          .slice(0, 1)
          .map(known)
          .filter((verb) => verb !== 'help'),
      ]
    : [name, ...rest];
}
