// A keyframe movie. Line ends mean nothing, and no word is reserved.
grammar Movie;
options { superClass = ParserBase; }
import Common;

file : item* EOF ;

item
  : option=('length' | 'fps') NUMBER
  | 'stream' id streamBlock
  | 'time' NUMBER timeBlock
  ;

streamBlock : '{' streamItem* '}' ;
streamItem
  : 'name' STRING
  | 'type' type=id
  | 'interpolator' interpolator=id parameters?
  | 'watcher' watcher=id parameters?
  ;

timeBlock : '{' key* '}' ;
key       : id value parameters? ;

parameters : '{' parameter* '}' ;
parameter  : id value ;

value : STRING | NUMBER | '(' NUMBER ',' NUMBER ',' NUMBER ')' ;

// A word cannot end in a slash, which it could not tell from the start of a comment.
id : (WORD | 'length' | 'fps' | 'stream' | 'time' | 'name' | 'type' | 'interpolator' | 'watcher') '/'? | '/' ;

CLOSE           : '}' ;
NUMBER          : DECIMAL ;
STRING          : QUOTED ;
UNCLOSED_STRING : UNCLOSED_QUOTED ;
WORD            : (IN_WORD | '*' | '/' IN_WORD)+ ;

COMMENT          : (('#' | '//') ~'\n'* | BLOCK_COMMENT) -> channel(HIDDEN) ;
UNCLOSED_COMMENT : UNCLOSED_BLOCK_COMMENT ;
SPACE            : (BLANK | '\n')+ -> skip ;

fragment IN_WORD : ~[ \t\f\u000B\n{}(),"\u201C\u201D\u201E#/*] ;
