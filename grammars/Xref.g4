// An OrCAD cross-reference. It is a printed report, so the header row, and not the grammar, tells the columns apart.
grammar Xref;
options { superClass = ParserBase; }
import Common;

file : row* EOF ;
row  : WORD+ (NEWLINE | EOF) | NEWLINE ;

WORD    : ~[ \t\f\u000B\n]+ ;
NEWLINE : '\n' ;
SPACE   : BLANK+ -> skip ;
