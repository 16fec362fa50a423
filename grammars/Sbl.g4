// SBL, the Sprite Behaviour Language.
//
// compiler/languages/sbl/syntax/parse_line_ends.cpp stands between the lexer and this parser. It drops each line end that ends nothing,
// supplies one before every `}` and at the end of the file, and marks the `until` of `wait until` and
// the `expect` that starts a statement.
grammar Sbl;
options { superClass = ParserBase; }
import Common;

tokens { UNTIL, EXPECT }

file : item* EOF ;

item : end | constant | enumeration | function | external | monster | use | test ;
end  : NEWLINE | ';' ;

// Declarations

use         : 'use' name end ;
test        : 'test' STRING block ;
constant    : 'const' name (':' type)? '=' expression end ;
variable    : keyword=('var' | 'let') name (':' type ('=' expression)? | '=' expression) end ;
enumeration : 'enum' name '{' members+=name ((',' | NEWLINE) members+=name?)* '}' ;
function    : signature block ;
signature   : keyword=('fn' | 'action') name parameters ('->' type)? ;
parameters  : '(' (parameter (',' parameter)* ','?)? ')' ;
parameter   : label? name ':' type ('=' expression)? ;
type        : name | '[' type ';' expression ']' ;

external
  : 'extern' (keyword=('var' | 'let') name ':' type | signature cancellable='cancellable'? | keyword='event' name parameters?) end
  ;

monster     : 'monster' self=name ('extends' parentName=name)? monsterBody ;
monsterBody : '{' (member | end)* '}' ;
member      : constant | variable | function | guard | stateDeclaration | handler ;

stateDeclaration : (marks+='start' | marks+='final')* 'state' name block ;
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
  | keyword='for' name 'in' expression '..' expression block
  | keyword='race' block ('or' block)+
  | keyword='together' block ('and' block)+
  | keyword='wait' (UNTIL expression | expression?) end
  | keyword=('goto' | 'interrupt') name end
  | keyword=('break' | 'continue' | 'stop') end
  | keyword='return' expression? end
  | keyword='send' primary suffix* '.' name ('(' expressions? ')')? end
  | keyword='send' untargeted=NAME ('(' expressions? ')')? end
  | keyword=EXPECT expression end
  | expression (assignment=('=' | '+=' | '-=' | '*=' | '/=' | '%=' | '&=' | '|=' | '^=') expression)? end
  ;

conditional : 'if' expression block ('else' 'if' expression block)* ('else' block)? ;
choice      : ('match' expression | 'choose') arms ;
arms        : '{' (arm | end)* '}' ;
arm         : expression '=>' (block | statement) ;

// Expressions, tightest first. A command's argument is an `arithmetic`, and takes all that it can. Only the
// checker knows that in `look for player within 8`, `player` is no command, and it regroups such labels.

expression
  : arithmetic
  | left=expression op=('==' | '!=' | '<' | '<=' | '>' | '>=') right=expression
  | op='not' right=expression
  | left=expression op='and' right=expression
  | left=expression op='or' right=expression
  ;

arithmetic
  : primary suffix*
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
  | spawn='spawn' NAME ('(' (setting (',' setting)* ','?)? ')')?
  | name (call='(' expressions? ')' | (label arithmetic)*)
  | '(' expression ')'
  | '[' expressions ']'
  ;

suffix      : '.' name | '[' expression ']' ;
setting     : name '=' expression ;
expressions : expression (',' expression)* ','? ;

label : 'at' | 'to' | 'toward' | 'from' | 'by' | 'with' | 'within' | 'for' | 'of' ;

// Every keyword that is not listed here is reserved.
name
  : NAME
  | 'action' | 'cancellable' | 'choose' | 'enum' | 'event' | 'extends' | 'extern' | 'final' | 'fn' | 'in' | 'interrupt'
  | 'loop' | 'monster' | 'on' | 'race' | 'send' | 'spawn' | 'start' | 'state' | 'stop' | 'test' | 'together' | 'use'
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
