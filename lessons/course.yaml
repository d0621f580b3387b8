title: From rules to learning
subtitle: Python and machine learning for ages 14 to 16
order: [loops, penguins, spam, mangoes]
paper: A4
lang: en-GB
