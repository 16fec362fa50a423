// Lexical pieces that several languages share.
//
// The lexers read text through compiler/syntax/antlr_scanner.h, which hands them every kind of line end as '\n', every
// kind of no-break space as ' ', and any other character beyond ASCII (curly quotes apart) as U+001A.
lexer grammar Common;

fragment NON_ASCII : '\u001A' ;
fragment BLANK     : [ \t\f\u000B] ;
fragment DECIMAL   : [+-]? ([0-9]+ ('.' [0-9]*)? | '.' [0-9]+) EXPONENT? ;
// Two alternatives, because a grammar that ignores case refuses [eE].
fragment EXPONENT  : 'e' [+-]? [0-9]+ | 'E' [+-]? [0-9]+ ;

// A string ends with the kind of quote that began it, so each kind can hold the other.
fragment QUOTED          : STRAIGHT_OPEN '"' | CURLY_OPEN [\u201C\u201D] ;
fragment UNCLOSED_QUOTED : STRAIGHT_OPEN | CURLY_OPEN ;
fragment STRAIGHT_OPEN   : '"' (~["\\\n] | '\\' ~'\n')* ;
fragment CURLY_OPEN      : [\u201C\u201D\u201E] (~[\u201C\u201D\\\n] | '\\' ~'\n')* ;

fragment BLOCK_COMMENT          : BLOCK_COMMENT_OPEN '*'+ '/' ;
fragment UNCLOSED_BLOCK_COMMENT : BLOCK_COMMENT_OPEN '*'* ;
fragment BLOCK_COMMENT_OPEN     : '/*' (~'*' | '*'+ ~[*/])* ;
