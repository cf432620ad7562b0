import css from '@eslint/css';
import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.test.ts', '**/testing/**'];

export default defineConfig(
  globalIgnores(['build', 'dist']),
  {
    files: ['**/*.{js,ts,tsx}'],
    extends: [js.configs.recommended, typescript.configs.strict],
    rules: { 'no-undef': 'off' },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    files: ['web/**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [reactHooks.configs.flat.recommended],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'CallExpression[callee.name=/^use.*Effect$/] > * > CallExpression.body',
          message:
            'React takes what an effect returns for its clean-up, and scrollTo returns a promise. Use a block.',
        },
      ],
    },
  },
  {
    files: ['**/*.css'],
    language: 'css/css',
    extends: [css.configs.recommended],
    rules: {
      'css/no-invalid-properties': ['error', { allowUnknownVariables: true }],
      'css/use-baseline': ['error', { available: 'newly' }],
    },
  },
  {
    // A script that the student is to finish declares what its missing lines will use.
    files: ['lessons/*/code/*.js'],
    rules: { '@typescript-eslint/no-unused-vars': 'off' },
  },
);
