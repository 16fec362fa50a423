// SBL, the Sprite Behaviour Language.
//
// compiler/languages/sbl/syntax/parse_line_ends.cpp stands between the lexer and this parser. It drops each line end that ends nothing,
// supplies one before every `}` and at the end of the file, and marks the `until` of `wait until`,
// the `expect` or `assert` that starts a statement, and the `if` that does not.
grammar Sbl;
options { superClass = ParserBase; }
import Common;

tokens { UNTIL, EXPECT, ASSERT, IF_VALUE }

file : item* EOF ;

item : end | constant | variable | enumeration | structure | function | external | event | monster | use | test ;
end  : NEWLINE | ';' ;

// Declarations

use         : 'use' name ('/' name)* end ;
test        : 'test' STRING block ;
constant    : 'const' name (':' type)? '=' expression end ;
variable    : keyword=('var' | 'let') name (':' type ('=' expression)? | '=' expression) end ;
monsterParameter : keyword='param' name (':' type ('=' expression)? | '=' expression) end ;
enumeration : 'enum' name '{' members+=name ((',' | NEWLINE) members+=name?)* '}' ;
structure   : 'struct' name '{' field ((',' | end) field?)* '}' ;
field       : name ':' type ('=' expression)? ;
event       : 'event' name parameters? end ;
function    : signature block ;
signature   : keyword=('fn' | 'action') name parameters ('->' type)? ;
parameters  : '(' (parameter (',' parameter)* ','?)? ')' ;
parameter   : label? name ':' type ('=' expression)? ;
type        : name | '[' type ';' upTo='..'? expression ']' ;

external
  : 'extern' (keyword=('var' | 'let') name ':' type | signature (marks+='cancellable' | marks+='suspendable')*
  | keyword='event' name parameters?) end
  ;

monster     : 'monster' self=name ('extends' parentName=name)? monsterBody ;
monsterBody : '{' (member | end)* '}' ;
member      : constant | variable | monsterParameter | function | guard | stateDeclaration | handler | group ;
group       : 'group' name groupBody ;
groupBody   : '{' (member | end)* '}' ;

stateDeclaration : (marks+='start' | marks+='final')* 'state' name parameters? block ;
guard            : 'when' expression block ;
handler          : 'on' name parameters? block ;

// Statements

block : '{' (statement | end)* '}' ;

statement
  : variable
  | guard
  | handler
  | function
  | conditional
  | choice
  | keyword='while' expression block
  | keyword='loop' block
  | keyword='repeat' expression block
  | keyword='for' name 'in' expression ('..' expression)? block
  | keyword='defer' block
  | keyword='race' block ('or' block)+
  | keyword='together' block ('and' block)+
  | keyword='wait' (UNTIL expression | awaited='for' name names? | expression?) end
  | keyword=('goto' | 'interrupt') name arguments? end
  | keyword=('break' | 'continue' | 'stop') end
  | keyword='return' expression? end
  | keyword='send' name (label arithmetic)+ end
  | keyword='send' primary suffix* '.' name arguments? end
  | keyword='send' untargeted=NAME arguments? end
  | keyword=(EXPECT | ASSERT) expression end
  | expression (assignment=('=' | '+=' | '-=' | '*=' | '/=' | '%=' | '&=' | '|=' | '^=') expression)? end
  ;

conditional : 'if' expression block ('else' 'if' expression block)* ('else' block)? ;
choice      : ('match' expression | 'choose') arms ;
arms        : '{' (arm | end)* '}' ;
arm         : expression (',' expression)* '=>' (block | statement) ;
names       : '(' (name (',' name)* ','?)? ')' ;

// Expressions, tightest first. A command's argument is an `arithmetic`, and takes all that it can. Only the
// checker knows that in `look for player within 8`, `player` is no command, and it regroups such labels.

expression
  : arithmetic
  | left=expression op=('is' | 'as' | 'in') right=expression
  | left=expression op=('==' | '!=' | '<' | '<=' | '>' | '>=') right=expression
  | op='not' right=expression
  | left=expression op='and' right=expression
  | left=expression op='or' right=expression
  ;

arithmetic
  : primary suffix* ('.' method=name arguments)?
  | op=('-' | '~') right=arithmetic
  | left=arithmetic op=('*' | '/' | '%') right=arithmetic
  | left=arithmetic op=('+' | '-') right=arithmetic
  | left=arithmetic op=('<<' | '>>') right=arithmetic
  | left=arithmetic op='&' right=arithmetic
  | left=arithmetic op='^' right=arithmetic
  | left=arithmetic op='|' right=arithmetic
  ;

primary
  : literal=(INT | FLOAT | DURATION | STRING | 'true' | 'false')
  | spawn='spawn' kind=(NAME | 'as' | 'defer' | 'group' | 'is' | 'param' | 'suspendable')
    ('(' (setting (',' setting)* ','?)? ')')?
  | name (arguments | (label arithmetic)*)
  | '(' expression ')'
  | array='[' expressions? ']'
  | IF_VALUE selection
  ;

// The rest of an `if` that gives a value.
selection : expression outcome ('else' 'if' expression outcome)* 'else' outcome ;
outcome   : '{' ('if' selection | expression) NEWLINE '}' ;

arguments   : '(' (argument (',' argument)* ','?)? ')' ;
argument    : (name '=')? expression ;
suffix      : '.' name | '[' expression ']' ;
setting     : name '=' expression ;
expressions : expression (',' expression)* ','? ;

label : 'at' | 'to' | 'toward' | 'from' | 'by' | 'with' | 'within' | 'for' | 'of' ;

// Every keyword that is not listed here is reserved.
name
  : NAME
  | 'action' | 'as' | 'cancellable' | 'choose' | 'defer' | 'enum' | 'event' | 'extends' | 'extern' | 'final' | 'fn' | 'group'
  | 'in' | 'interrupt' | 'is' | 'loop' | 'monster' | 'on' | 'param' | 'race' | 'send' | 'spawn' | 'start' | 'state' | 'stop'
  | 'struct' | 'suspendable' | 'test' | 'together' | 'use'
  | 'at' | 'to' | 'toward' | 'from' | 'by' | 'with' | 'within' | 'of'
  ;

NAME            : [A-Za-z_] [A-Za-z0-9_]* ;
INT             : [0-9]+ | '0' [xX] [0-9A-Fa-f]+ ;
FLOAT           : FRACTION EXPONENT? | [0-9]+ EXPONENT ;
DURATION        : ([0-9]+ | FRACTION) 'm'? 's' ;
STRING          : QUOTED ;
UNCLOSED_STRING : UNCLOSED_QUOTED ;
NEWLINE         : '\n' ;

COMMENT          : ('//' ~'\n'* | BLOCK_COMMENT) -> channel(HIDDEN) ;
UNCLOSED_COMMENT : UNCLOSED_BLOCK_COMMENT ;
SPACE            : BLANK+ -> skip ;
UNKNOWN          : '&&' | '||' | '++' | NON_ASCII+ | . ;

fragment FRACTION : [0-9]* '.' [0-9]+ ;
