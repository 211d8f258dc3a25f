import { anyWord } from './words.js';

/** What a control says, in `plainWords`, when it asks whether one is a robot. */
export const HUMAN_CLAIMS = [
  '(?:[il1] ?m|i am|you re|you are) (?:not an? (?:ro|spam ?)?bot|(?:a )?(?:real )?human(?: being)?|a real person)|not an? (?:ro)?bot',
  'are you (?:a )?(?:robot|bot|human)|human (?:verification|check)|anti (?:ro)?bot (?:verification|check)',
  '(?:ich bin|sie sind) (?:kein roboter|ein mensch)|(?:kein roboter|ein mensch) (?:bin|sind|bist)|je (?:ne suis pas un robot|suis (?:un )?humain)',
  'no soy un robot|soy humano|non sono un robot|sono umano|nao sou um robo|sou humano|ik ben (?:geen robot|een mens)',
  'nie jestem robotem|jag ar (?:inte en|ingen) robot|jeg er ikke en robot|я не робот|私はロボットではありません|我不是机器人',
].join('|');

const LEAD_IN =
  '(?:please|click|tick|check|tap|press|here|this|the|box|to|if|yes|i|confirm|verify|prove|show|that|eu|bitte|ich|bestatige|bestatigen|sie|dass) ';
const TAIL = ' (?:please|required|click|tick|check|here|to|and|continue|proceed|verify|or|a|bot|robot|not|spammer)';
const claim = anyWord(`^(?:${LEAD_IN})*(?:(?:${HUMAN_CLAIMS}) ?){1,2}(?:${TAIL})*$`);

/** Whether a label, in `plainWords`, is such a question and no more: a book or a ticket may have those words in its title. */
export const asksIfHuman = (plainLabel: string): boolean => claim.test(plainLabel);
