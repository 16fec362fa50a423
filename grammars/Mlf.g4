// GameFilm's master list file: every component, with its links. A line belongs to the record above it.
grammar Mlf;
options { caseInsensitive = true; superClass = ParserBase; }
import Tracks;

file : line* EOF ;
line
  : (record | type | filmRule | data | links | backlinks | track | segment | presentation | heading) (NEWLINE | EOF)
  | NEWLINE
  ;

record    : (film='FILM' | 'CONTROL') tag ;
type      : 'TYPE' (WORD | VIDEO | CHOICES | ENDING | TITLE) ;
filmRule  : 'RULE' (WORD | ENDING) ;
// A lone value is a disk's number, a count's tag or a score, as the record's type decides.
data      : 'DATA' (hyper | profile+ | SCORE SCORE+ | tag) ;
links     : 'LINK' tag+ ;
backlinks : 'BACKLINK' tag+ ;
