// The condition in a SIF header: an expression of the game's Sheep language.
grammar Sheep;
options { superClass = ParserBase; }
import Common;

condition : expression ';'? EOF ;

expression
  : operand
  | op=('!' | '-') right=expression
  | left=expression op=('*' | '/' | '%') right=expression
  | left=expression op=('+' | '-') right=expression
  | left=expression op=('<' | '<=' | '>' | '>=') right=expression
  | left=expression op=('==' | '!=' | '<>') right=expression
  | left=expression op='&&' right=expression
  | left=expression op='||' right=expression
  ;

operand
  : INT
  | FLOAT
  | STRING
  | NAME (open='(' (arguments+=expression (',' arguments+=expression)*)? ')')?  // A bare name is an error, with a fix.
  | '(' inner=expression ')'
  ;

NAME            : [A-Za-z_] [A-Za-z0-9_$]* ;
INT             : [0-9]+ ;
FLOAT           : [0-9]+ '.' [0-9]* | '.' [0-9]+ ;
STRING          : QUOTED ;
UNCLOSED_STRING : UNCLOSED_QUOTED ;
COMMENT         : BLOCK_COMMENT -> channel(HIDDEN) ;
SPACE           : BLANK+ -> skip ;
UNKNOWN         : . ;
